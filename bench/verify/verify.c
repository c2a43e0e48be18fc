#include "verify/verify.h"

#include "measure/time_limit.h"

// A slowest test gets the runs for an interval only if they take less than this.
static const double INTERVAL_BUDGET_MS = 3000;

static Cases given_tests(const Task *task, const Program *program) {
  return FILTER(Cases, test, task->tests, program_takes(task, program, test));
}

// One program of each implementation gets an interval.
static void time_slowest_tests(const Task *task, SuiteResults suites) {
  Subjects quoted = {0};
  FOR_EACH(suite, suites) {
    Subject *const slowest = suite->decisive;
    if (slowest != NULL && program_is_lead(task, suite->program) &&
        record_is_timed(&slowest->record) &&
        subject_ms(slowest) * (double)INTERVAL_SAMPLES <= INTERVAL_BUDGET_MS) {
      slowest->quota = LARGER(slowest->quota, INTERVAL_SAMPLES);
      APPEND(quoted, slowest);
    }
  }
  progress_stage("timing each on its slowest test, in turn");
  sample(quoted, (Plan){.shows_progress = true});
}

// Given tests stay as their loader leaves them, since reading them is part of what is checked.
Verification verify(Task *task, Cases given) {
  FOR_EACH(test, given) {
    Case *const adopted = NEW(Case, **test);
    task_adopt(task, adopted);
    *test = adopted;
  }
  if (has_error(task->error)) {
    return (Verification){.task = task};
  }
  task->tests = given.count > 0 ? given : task->tests;
  const SuiteResults suites =
      run_all_suites(task, task->programs, given.count > 0 ? given_tests : task_full_tests);
  time_slowest_tests(task, suites);
  FOR_EACH(suite, suites) {
    if (suite->decisive != NULL) { // those runs may have opened the question again
      sample(suite->results, (Plan){0});
      const SuiteResult again = conclude_suite(suite->program, suite->results, suite->tests);
      *suite = again.verdict != suite->verdict || again.as_expected != suite->as_expected ? again
                                                                                          : *suite;
    }
    if (suite->as_expected && task->derivation.margins_bind) {
      suite->broken_rule = missed_margins(suite);
      suite->as_expected = suite->broken_rule == NULL;
    }
  }
  const InputCheck inputs = check_inputs(task);
  task_discard_cases(task);
  progress_clear();
  return (Verification){task, suites, inputs};
}

bool is_too_close(const SuiteResult *suite) {
  return !suite->as_expected && suite->verdict == VERDICT_BORDERLINE;
}

bool is_skipped(const SuiteResult *suite) {
  return suite->decisive == NULL && suite->program->build_error == NULL;
}

bool is_unconfirmed(const SuiteResult *suite) {
  const Expectation expected = suite->program->impl.expected;
  if (is_skipped(suite)) {
    return expected.name != NULL;
  }
  return suite->as_expected && suite->decisive != NULL && expected.unapplied.count > 0;
}

ExitCode verification_code(const Verification *verification) {
  const InputCheck *const inputs = &verification->inputs;
  if (inputs->refused.count + inputs->accepted.count > 0 ||
      ANY(suite, verification->suites, !suite.as_expected && !is_too_close(&suite))) {
    return EXIT_CHECK_FAILED;
  }
  if (inputs->unchecked.count + verification->task->unchecked.count > 0 ||
      ANY(suite, verification->suites, is_too_close(&suite) || is_unconfirmed(&suite))) {
    return EXIT_TOO_CLOSE;
  }
  return EXIT_FINE;
}
