// Each solution's verdict, time and score in each subtask.
#include <math.h>

#include "commands/verify/parts.h"
#include "measure/score.h"

static bool holds_tests(const Task *task, const Subtask *subtask) {
  return ANY(test, task->tests, test->subtask == subtask);
}

static Subtasks innermost_subtasks(const Task *task) {
  return FILTER(Subtasks, subtask, task->subtasks, holds_tests(task, subtask));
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

static const char *show_result_in(const SuiteResult *suite, const Subtask *subtask) {
  const Cells results = results_in(suite, subtask);
  if (results.count == 0) {
    return "not run";
  }
  const Cell *const worst = decisive_among(results);
  const double score = score_in(suite, subtask);
  const char *const time = record_failed(&worst->record) || worst->last.stop == STOP_MEMORY
                               ? ""
                               : mark_if_remembered(in_short(show_cell_time(worst)), worst);
  return trim(format("%s %s", trim(format("%s %s", verdict_name(cell_verdict(worst)), time)),
                     isfinite(score) ? format("(%s)", show_points(score)) : ""));
}

static void print_columns(const Verification *verification, Subtasks columns, bool with_total,
                          const char *prefix) {
  Words heading = words_joined(WORDS("solution"), MAP(Words, each, columns, each->name));
  if (with_total) {
    APPEND(heading, ">score");
  }
  Table table = {0};
  APPEND(table, heading);
  FOR_EACH(suite, verification->suites) {
    if (suite->results.count == 0 || is_own_kernel(suite->program)) {
      continue;
    }
    Words row = WORDS(format("%s%s", prefix, suite->program->name));
    FOR_EVERY(subtask, columns) {
      APPEND(row, show_result_in(suite, subtask));
    }
    if (with_total) {
      APPEND(row, show_points(total_score(verification->task, suite)));
    }
    APPEND(table, row);
  }
  table_print(&table, stdout);
  puts("");
}

void print_subtasks(const Verification *verification, const char *prefix) {
  enum { COLUMNS = 5 };
  const Task *const task = verification->task;
  const Subtasks all = innermost_subtasks(task);
  if (all.count == 0 || verification->suites.count == 0) {
    return;
  }
  const bool scored = task->subtasks.items[0]->aggregation != SCORE_NONE;
  printf("The verdict in each group of tests, with the time of its worst test%s:\n",
         scored ? " and (its points)" : "");
  for (size_t first = 0; first < all.count; first += COLUMNS) {
    const Subtasks some = {.items = all.items + first,
                           .count = SMALLER(COLUMNS, all.count - first)};
    print_columns(verification, some, scored && first + some.count == all.count, prefix);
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
