#include "measure/time_limit.h"

#include <math.h>

// Until the real limit is known.
static const double PROVISIONAL_MS = 30000;
enum { LIMIT_SETTING_RUNS = 3 };

static bool sets_time_limit(const Task *task, const Program *program) {
  return task->outline.limits.cpu_ms == 0 && is_lower_bound(program->impl.expected, NULL);
}

Programs programs_to_run(const Task *task) {
  return FILTER(Programs, own, task->programs,
                !is_meant_to_fail(own->impl.expected) || sets_time_limit(task, own));
}

double derived_limit_ms(const Task *task, double slowest_ms) {
  const Derivation rule = task->derivation;
  return rule.resolution_ms * fmax(ceil(slowest_ms * rule.multiplier / rule.resolution_ms), 1);
}

static void state_limit(Task *task, Subjects timed) {
  if (timed.count == 0) {
    set_error(
        task->error,
        "%s states no time limit, and no accepted solution runs here to derive one from; give "
        "--time-limit",
        task->outline.name);
    return;
  }
  // One stall must not set the limit.
  Subject *slowest;
  while ((slowest = longest_running(timed))->quota < LIMIT_SETTING_RUNS &&
         derived_limit_ms(task, subject_ms(slowest)) > derived_limit_ms(task, 0)) {
    slowest->quota = LIMIT_SETTING_RUNS;
    sampled(slowest);
  }
  task->outline.limits.cpu_ms = derived_limit_ms(task, subject_ms(slowest));
  task->derivation.was_used = true;
  APPEND(task->outline.notes,
         format("The package states no time limit. %g s is derived by its format's rule: %g times "
                "the %s of %s, rounded up to a multiple of %g s.",
                task->outline.limits.cpu_ms / 1000, task->derivation.multiplier,
                show_duration(subject_ms(slowest)), slowest->program->name,
                task->derivation.resolution_ms / 1000));
}

SuiteResults settle_time_limit(Task *task, TestChoice *tests_for) {
  const Rules rules = judge_rules((Limits){PROVISIONAL_MS, task->outline.limits.memory_kib}, 1);
  SuiteResults suites = {0};
  Subjects timed = {0};
  FOR_EVERY(program, task->programs) {
    if (sets_time_limit(task, program) && program_available(program)) {
      progress_stage(format("timing %s, to derive the limit", program->name));
      const Cases all = tests_for(task, program);
      const Cases tests =
          FILTER(Cases, test, all, is_lower_bound(program->impl.expected, test->name));
      const Subjects results = run_suite(task, program, tests, rules, &program->impl.expected);
      if (tests.count == all.count) {
        APPEND(suites, (SuiteResult){program, results, .tests = tests});
      }
      APPEND_ALL(timed, FILTER(Subjects, result, results, record_is_timed(&result->record)));
    }
  }
  if (task->outline.limits.cpu_ms == 0) {
    state_limit(task, timed);
  }
  return suites;
}

SuiteResults run_all_suites(Task *task, Programs programs, TestChoice *tests_for) {
  const SuiteResults earlier = settle_time_limit(task, tests_for);
  SuiteResults suites = {0};
  progress_stage(format("running the solutions of %s", task->outline.name));
  FOR_EVERY(program, programs) {
    const SuiteResult known =
        FOLD(SuiteResult, found, {0}, suite, earlier, suite.program == program ? suite : found);
    FOR_EVERY(result, known.results) {
      result->rules = judge_rules(task->outline.limits, 1);
    }
    sample(known.results, (Plan){0});
    APPEND(suites, known.program != NULL ? conclude_suite(program, known.results, known.tests)
                                         : run_own_suite(task, program, tests_for(task, program)));
    progress_step(suites.count, programs.count);
  }
  return suites;
}
