// Each solution's verdict, time and score in each subtask.
#include <math.h>

#include "commands/verify/verify.h"
#include "measure/describe.h"
#include "measure/score.h"

// Those that hold tests themselves.
static Subtasks innermost_subtasks(const Task *task) {
  return FILTER(Subtasks, subtask, task->subtasks,
                ANY(test, task->tests, test->subtask == subtask));
}

static Cells results_in(const SuiteResult *suite, const Subtask *subtask) {
  return FILTER(Cells, result, suite->results, result->test->subtask == subtask);
}

// NAN where it has none.
static double score_in(const SuiteResult *suite, const Subtask *subtask) {
  return subtask->aggregation != SCORE_NONE && !is_ignored(subtask) && suite->results.count > 0
             ? grade_subtask(subtask, suite->results, VERDICT_BORDERLINE).score
             : NAN;
}

double total_score(const Task *task, const SuiteResult *suite) {
  return innermost_subtasks(task).count > 0 ? score_in(suite, task->subtasks.items[0]) : NAN;
}

static const char *cell_of(const SuiteResult *suite, const Subtask *subtask) {
  const Cells results = results_in(suite, subtask);
  if (results.count == 0) {
    return "not run";
  }
  const Cell *const worst = decisive_among(results);
  const double score = score_in(suite, subtask);
  const char *const time =
      record_failed(&worst->record) || worst->last.stop == STOP_MEMORY
          ? ""
          : mark_if_remembered(replace_all(show_cell_time(worst), "more than ", ">"), worst);
  return trim(format("%s %s", trim(format("%s %s", verdict_name(cell_verdict(worst)), time)),
                     isfinite(score) ? format("(%s)", show_points(score)) : ""));
}

void print_subtasks(const Verification *verification, const char *prefix) {
  enum { COLUMNS = 5 };
  const Task *const task = verification->task;
  const Subtasks all = innermost_subtasks(task);
  const bool scored = all.count > 0 && task->subtasks.items[0]->aggregation != SCORE_NONE;
  if (all.count > 0) {
    printf("The verdict in each group of tests, with the time of its worst test%s:\n",
           scored ? " and (its points)" : "");
  }
  for (size_t first = 0; first < all.count; first += COLUMNS) {
    const Subtasks some = {.items = all.items + first,
                           .count = SMALLER(COLUMNS, all.count - first)};
    const bool with_total = scored && first + some.count == all.count;
    Table table = {0};
    APPEND(table, words_joined(WORDS("solution"), WORDS_AND(MAP(Words, each, some, each->name),
                                                            with_total ? ">score" : NULL)));
    FOR_EACH(suite, verification->suites) {
      if (suite->results.count > 0) {
        const Words texts = MAP(Words, each, some, cell_of(suite, each));
        APPEND(table,
               words_joined(
                   WORDS(format("%s%s", prefix, suite->program->name)),
                   WORDS_AND(texts, with_total ? show_points(total_score(task, suite)) : NULL)));
      }
    }
    table_print(&table, stdout);
    puts("");
  }
}

static json_t *subtask_json(const SuiteResult *suite, const Subtask *subtask) {
  const Cells results = results_in(suite, subtask);
  const Cell *const worst = results.count > 0 ? decisive_among(results) : NULL;
  return json_pack(
      "{so ss so so sb so sI}", "name", json_text(subtask->name), "verdict",
      worst != NULL ? verdict_name(cell_verdict(worst)) : "skipped", "test",
      json_text(worst != NULL ? worst->test->name : NULL), "cpu_ms",
      json_measure(worst != NULL && !record_failed(&worst->record) ? cell_ms(worst) : NAN),
      "stopped", worst != NULL && worst->last.stop != STOP_NONE, "score",
      json_measure(score_in(suite, subtask)), "tests_run", (json_int_t)results.count);
}

json_t *subtasks_json(const Task *task, const SuiteResult *suite) {
  return JSON_ARRAY(subtask, innermost_subtasks(task), subtask_json(suite, *subtask));
}
