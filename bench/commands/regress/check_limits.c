// A whole program on all its tests, for their answers and for the judge's limits.
#include "commands/regress/checks.h"
#include "measure/describe.h"
#include "measure/suite.h"

// The test that an edit makes slow is often not among the largest files.
static void add_slowest_tests(GateRow *row) {
  enum { MOST_ADDED = 3 };
  Cells given = FILTER(Cells, result, row->suite.results,
                       result->test->group == GROUP_GIVEN && !record_failed(&result->record));
  SORT_BY(result, given, -cell_ms(result));
  given.count = SMALLER(given.count, MOST_ADDED);
  FOR_EVERY(result, given) {
    if (find_named(NAMED(row->shapes), result->test->name) == NULL &&
        cell_ms(result) >= cell_ms(given.items[0]) / 2) {
      APPEND(row->shapes, (Costs){result->test->name, .length = row->length});
    }
  }
}

void run_all_tests(GateRow *row) {
  const Task *const task = row->tasks[TREE];
  const Program *const program = row->programs[TREE];
  if (program == NULL || program->part != PART_WHOLE || !program_available(program) ||
      is_meant_to_fail(program->impl.expected)) {
    return;
  }
  row->suite = run_own_suite(task, program, task_full_tests(task, program));
  if (!row->unchanged && row->shapes.count > 0) {
    add_slowest_tests(row);
  }
}

void check_limits(GateRow *row) {
  SuiteResult suite = row->suite;
  if (suite.decisive == NULL) {
    return;
  }
  const Task *const task = row->tasks[TREE];
  if (row->quoted && suite.verdict == VERDICT_AC) {
    suite.decisive->quota = LARGER(suite.decisive->quota, LIMIT_RUNS);
    sample(suite.results, (Plan){0});
    suite = conclude_suite(suite.program, suite.results, suite.tests);
  }
  const Cell *const worst = suite.decisive;
  if (record_failed(&worst->record)) {
    note_fault(row, TREE, worst);
    return;
  }
  if (!suite.as_expected && suite.verdict != VERDICT_BORDERLINE) {
    row_fault(row, (Finding){CHECK_LIMIT,
                             .text = suite.broken_rule != NULL
                                         ? suite.broken_rule
                                         : format("%s on %s: it %s", verdict_name(suite.verdict),
                                                  worst->test->name, describe_fault(worst))});
  }
  row->limit_check = (LimitCheck){
      record_is_timed(&worst->record) ? deciding_ms(worst->record.ms, task->outline.limits)
                                      : worst->last.ms,
      highest_peak_kib(suite.results), .close = suite.verdict == VERDICT_BORDERLINE};
}
