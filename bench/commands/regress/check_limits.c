// A whole program on all its tests, for their answers and for the judge's limits.
#include "commands/regress/checks.h"
#include "load/language/submission.h"
#include "measure/describe.h"
#include "measure/heaviest.h"
#include "measure/other_builds.h"
#include "measure/workload.h"

static bool is_given_and_right(const Cell *result) {
  return result->test->group == GROUP_GIVEN && !record_failed(&result->record);
}

// The test that an edit makes slow is often not among the largest files.
static void add_slowest_tests(GateRow *row) {
  enum { MOST_ADDED = 3 };
  Cells given = FILTER(Cells, result, row->suite.results, is_given_and_right(result));
  const Cases tests = MAP(Cases, result, given, result->test);
  const ProgramRuns runs = {.items = &given, .count = 1};
  FOR_EVERY(test, inputs_worth_timing(tests, runs, MOST_ADDED)) {
    if (find_named(NAMED(row->shapes), test->name) == NULL &&
        cell_ms(result_on(&row->suite, test->name)) >= cell_ms(longest_running(given)) / 2) {
      APPEND(row->shapes, (Costs){.shape = test->name, .length = row->length});
    }
  }
}

static bool must_run_tests(const GateRow *row) {
  const Program *const program = row->programs[TREE];
  return program != NULL && row_is_run(row) && !is_solver_part(program) &&
         program_available(program) && !is_meant_to_fail(program->impl.expected);
}

// A library's own tools allow more time than its judge, and its tests may have been broken before.
static bool fails_in_base_too(const GateRow *row) {
  const Cell *const worst = row->suite.decisive;
  if (!row_is_of_library(row) || worst == NULL || row->suite.verdict <= VERDICT_BORDERLINE ||
      row->programs[BASE] == NULL || !program_available(row->programs[BASE])) {
    return false;
  }
  return cell_verdict(sampled(cell_on(worst->task, row->programs[BASE], worst->test,
                                      worst->rules))) == row->suite.verdict;
}

static bool was_over_limit_before(const GateRow *row) {
  return row->base_fails_too && row->suite.verdict <= VERDICT_MLE &&
         !record_failed(&row->suite.decisive->record);
}

void run_all_tests(GateRows rows) {
  LIST_OF(GateRow *) tested = {0};
  SuiteRuns runs = {0};
  FOR_EACH(row, rows) {
    if (must_run_tests(row)) {
      const Task *const task = row->tasks[TREE];
      const Program *const program = row->programs[TREE];
      APPEND(tested, row);
      Cases tests = is_own_kernel(program) ? small_kernel_checks(task) : (Cases){0};
      APPEND_ALL(tests, task_full_tests(task, program));
      APPEND(runs, own_suite_run(task, program, tests));
    }
  }
  run_suites(runs);
  for (size_t i = 0; i < runs.count; i++) {
    GateRow *const row = tested.items[i];
    const SuiteRun *const run = &runs.items[i];
    row->suite = conclude_suite(run->program, run->results, run->tests);
    row->base_fails_too = fails_in_base_too(row);
    if (row->unchanged || row->shapes.count == 0) {
      continue;
    }
    if (row_is_of_library(row) && row->suite.decisive != NULL) {
      choose_few_inputs(row);
    } else {
      add_slowest_tests(row);
    }
  }
}

void check_limits(GateRow *row) {
  SuiteResult suite = row->suite;
  if (suite.decisive == NULL) {
    return;
  }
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
  if (!suite.as_expected && suite.verdict != VERDICT_BORDERLINE && !was_over_limit_before(row)) {
    row_fault(row, (Finding){.check = CHECK_LIMIT,
                             .text = suite.broken_rule != NULL
                                         ? suite.broken_rule
                                         : format("%s on %s: it %s", verdict_name(suite.verdict),
                                                  worst->test->name, describe_fault(worst))});
  }
  row->limit_check = (LimitCheck){.cpu_ms = record_is_timed(&worst->record)
                                                ? deciding_ms(worst->record.ms, worst->rules.limits)
                                                : worst->last.ms,
                                  .peak_kib = highest_peak_kib(suite.results),
                                  .close = suite.verdict == VERDICT_BORDERLINE};
}

void check_other_environments(GateRow *row) {
  if (row->suite.decisive == NULL || row_result(row) == RESULT_FAIL) {
    return;
  }
  const Program *const program = row->programs[TREE];
  build_programs(row->tasks[TREE], builds_of(program));
  SuiteResult suite = row->suite;
  check_other_builds(row->tasks[TREE], (SuiteResults){.items = &suite, .count = 1});
  if (suite.fault_of_other_build != NULL) {
    row->excuse = NULL;
    row->unconfirmed = false;
    row_fault(row, (Finding){.check = CHECK_ANSWER, .text = suite.fault_of_other_build});
  }
}

void check_completeness(GateRow *row) {
  if (!row_is_of_library(row) || row->suite.decisive == NULL || row->findings.count > 0) {
    return;
  }
  const Words unapplied = row->programs[TREE]->impl.expected.unapplied;
  if (was_over_limit_before(row)) {
    row_leave_unconfirmed(row, format("both sides are %s on %s, so not all its cases were checked. "
                                      "An attribute TLE or MLE raises a limit",
                                      verdict_name(row->suite.verdict),
                                      row->suite.decisive->test->name));
  } else if (unapplied.count > 0) {
    row_leave_unconfirmed(row, format("headroom did not apply %s", join(unapplied, "; nor ")));
  }
}
