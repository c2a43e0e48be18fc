#include "commands/bench/library.h"

#include <math.h>

#include "commands/bench/measurement.h"
#include "measure/time_limit.h"

// A longer run gets no interval, or a whole library would take hours.
static const double LONGEST_REPEATED_MS = 1000;

// A first look may have been remembered, or have had neighbours. It only chooses the case.
static Cell *cell_to_time(const SuiteResult *suite, bool quick) {
  const Cell *const slowest = longest_running(suite->results);
  Rules rules = slowest->rules;
  rules.screening = MEASURE_ALONE;
  Cell *const cell = cell_on(slowest->task, suite->program, slowest->test, rules);
  cell->quota = quick || cell_ms(slowest) > LONGEST_REPEATED_MS ? QUICK_ROUNDS : INTERVAL_SAMPLES;
  return cell;
}

static bool has_a_time(const SuiteResult *suite) {
  return suite->decisive != NULL && suite->verdict <= VERDICT_TLE &&
         !record_failed(&suite->decisive->record);
}

static Estimate ratio_of(const Cell *timed, const Cell *reference) {
  if (timed == NULL || reference == NULL || record_failed(&timed->record) ||
      !record_is_timed(&reference->record)) {
    return (Estimate){.value = NAN, .low = NAN, .high = NAN};
  }
  if (record_is_timed(&timed->record)) {
    return record_ratio(&timed->record, &reference->record);
  }
  const double least = cell_ms(timed) / cell_ms(reference);
  return (Estimate){.value = least, .low = least, .high = least, .rough = true};
}

TimedTests time_tests(Task *task, Programs tests, bool quick) {
  const Program *const baseline = task->library->baseline;
  Programs programs = tests;
  if (baseline != NULL && program_available(baseline)) {
    APPEND(programs, baseline);
  }
  const SuiteResults suites =
      run_all_suites(task, (SuiteRequest){.programs = programs, .tests_for = task_full_tests});
  Cells all = {0};
  const Cell *reference = NULL;
  TimedTests timed = {0};
  FOR_EACH(suite, suites) {
    Cell *const cell = has_a_time(suite) ? cell_to_time(suite, quick) : NULL;
    if (cell != NULL) {
      APPEND(all, cell);
    }
    if (suite->program == baseline) {
      reference = cell;
    } else {
      APPEND(timed, (TimedTest){.task = task, .suite = *suite, .timed = cell});
    }
  }
  progress_stage(format("timing the tests of %s", task->outline.name));
  sample(all, (Plan){.shows_progress = true});
  FOR_EACH(test, timed) {
    // A test that draws random numbers may be wrong only now and then.
    if (test->timed != NULL && record_failed(&test->timed->record)) {
      Cells results = test->suite.results;
      APPEND(results, NEW(Cell, *test->timed));
      test->suite = conclude_suite(test->suite.program, results, test->suite.tests);
      test->timed = NULL;
    }
    test->reference = reference;
    test->ratio = ratio_of(test->timed, reference);
  }
  return timed;
}

ExitCode test_code(const TimedTest *test) {
  const SuiteResult *const suite = &test->suite;
  if (suite->verdict == VERDICT_BORDERLINE || program_skipped(suite->program) != NULL ||
      (suite->verdict == VERDICT_WA && test->task->library->lacks_checker)) {
    return EXIT_TOO_CLOSE;
  }
  return suite->as_expected ? EXIT_FINE : EXIT_CHECK_FAILED;
}

static double place_of(const TimedTest *test) {
  if (test->timed == NULL) {
    return test_code(test) == EXIT_CHECK_FAILED ? -INFINITY : INFINITY;
  }
  // Those without a fair ratio come after all that have one, by their own times.
  return test->task->library->has_unit_tests || isnan(test->ratio.value) ? 1 / cell_ms(test->timed)
                                                                         : -test->ratio.value;
}

void sort_tests(TimedTests tests) { SORT_BY(test, tests, place_of(&test)); }
