// A whole program on all its tests, for their answers and for the judge's limits.
#include "gate/checks.h"
#include "measure/describe.h"
#include "measure/suite.h"

void check_limits(GateRow *row) {
  const Task *const task = row->tasks[TREE];
  const Program *const program = row->programs[TREE];
  if (program == NULL || program->part != PART_WHOLE || !program_available(program) ||
      is_meant_to_fail(program->impl.expected)) {
    return;
  }
  SuiteResult suite = run_own_suite(task, program, task_full_tests(task, program));
  if (row->quoted && suite.verdict == VERDICT_AC) {
    suite.decisive->quota = LARGER(suite.decisive->quota, LIMIT_RUNS);
    sample(suite.results, (Plan){0});
    suite = conclude_suite(program, suite.results, suite.tests);
  }
  const Subject *const worst = suite.decisive;
  if (worst == NULL) {
    return;
  }
  if (record_failed(&worst->record)) {
    note_fault(row, TREE, worst);
    return;
  }
  if (!suite.as_expected && suite.verdict != VERDICT_BORDERLINE) {
    row_fault(row,
              (Finding){CHECK_LIMIT, .text = format("%s on %s: it %s", verdict_name(suite.verdict),
                                                    worst->test->name, describe_fault(worst))});
  }
  row->limit_check = (LimitCheck){
      record_is_timed(&worst->record) ? deciding_ms(worst->record.ms, task->outline.limits)
                                      : worst->last.ms,
      highest_peak_kib(suite.results), .close = suite.verdict == VERDICT_BORDERLINE};
}
