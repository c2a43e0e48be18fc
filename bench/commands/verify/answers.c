// The answers of each implementation, added up over its readers.
#include "commands/verify/parts.h"

typedef struct Answers {
  const char *impl;
  const char *problem;
  size_t passed;
  size_t skipped;
  Words failures;
} Answers;

typedef LIST_OF(Answers) AnswersList;

static AnswersList count_answers(Verifications all) {
  AnswersList list = {0};
  FOR_EACH(verification, all) {
    const char *const problem = verification->task->outline.name;
    FOR_EACH(suite, verification->suites) {
      const Program *const program = suite->program;
      if (suite == verification->suites.items ||
          !same_text(program->impl.name, suite[-1].program->impl.name)) {
        APPEND(list, (Answers){.impl = program->impl.name, .problem = problem});
      }
      Answers *const answers = &list.items[list.count - 1];
      answers->skipped += suite->tests.count - suite->results.count;
      FOR_EVERY(result, suite->results) {
        if (!is_ignored(result->test->subtask) &&
            is_unexpected_failure(program->impl.expected, &result->record, result->rules.limits)) {
          APPEND(answers->failures, format("%s %s on %s: %s", problem, program->name,
                                           result->test->name, result->last.complaint));
        } else {
          ++*(result->record.status == STATUS_STOPPED ? &answers->skipped : &answers->passed);
        }
      }
    }
  }
  return list;
}

void print_answers(Verifications all) {
  const size_t programs = SUM(size_t, each, all, each.suites.count);
  const AnswersList list = count_answers(all);
  Table table = {0};
  size_t totals[3] = {0};
  TABLE_ROW(table, "problem", "implementation", ">passed", ">failed", ">skipped");
  FOR_EACH(answers, list) {
    const size_t counts[] = {answers->passed, answers->failures.count, answers->skipped};
    TABLE_ROW(table, answers->problem, answers->impl);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
      APPEND(table.items[table.count - 1], format("%zu", counts[i]));
      totals[i] += counts[i];
    }
  }
  if (list.count < programs) {
    puts("\nThe answers of each implementation, over all its readers:");
    table_print(&table, stdout);
    printf("%zu passed, %zu failed, %zu skipped\n", totals[0], totals[1], totals[2]);
  }
}

json_t *answers_json(Verifications all) {
  return JSON_ARRAY(answers, count_answers(all),
                    json_pack("{ss ss sI sI so}", "problem", answers->problem, "impl",
                              answers->impl, "passed", (json_int_t)answers->passed, "skipped",
                              (json_int_t)answers->skipped, "failures",
                              json_texts(answers->failures)));
}
