#include "measure/time_limit.h"

#include <math.h>

#include "measure/describe.h"

// Until the real limit is known.
static const double PROVISIONAL_MS = 30000;
enum { LIMIT_SETTING_RUNS = 3 };

bool sets_time_limit(const Task *task, const Program *program) {
  return task->outline.limits.cpu_ms == 0 && is_lower_bound(program->impl.expected, NULL);
}

static bool is_worth_running(const Task *task, const Program *program) {
  return !is_meant_to_fail(program->impl.expected) || sets_time_limit(task, program);
}

Programs programs_to_run(const Task *task) {
  return FILTER(Programs, own, task->programs, is_worth_running(task, own));
}

double derived_limit_ms(const Task *task, double slowest_ms) {
  const Derivation rule = task->derivation;
  return rule.resolution_ms * fmax(ceil(slowest_ms * rule.multiplier / rule.resolution_ms), 1);
}

// Of the longest runs under each time factor, the one that asks for the highest limit.
static Cell *most_demanding(const Task *task, Cells timed) {
  Cell *most = NULL;
  while (timed.count > 0) {
    const double factor = time_factor_of(task, timed.items[0]->program);
    Cell *const longest =
        longest_running(FILTER(Cells, each, timed, time_factor_of(task, each->program) == factor));
    if (most == NULL || cell_base_ms(longest) > cell_base_ms(most)) {
      most = longest;
    }
    timed = FILTER(Cells, each, timed, time_factor_of(task, each->program) != factor);
  }
  return most;
}

static void state_limit(Task *task, Cells timed) {
  if (timed.count == 0) {
    set_error(
        task->error,
        "%s states no time limit, and no accepted solution runs here to derive one from; give "
        "--time-limit",
        task->outline.name);
    return;
  }
  // One stall must not set the limit.
  Cell *slowest;
  while ((slowest = most_demanding(task, timed))->quota < LIMIT_SETTING_RUNS &&
         derived_limit_ms(task, cell_base_ms(slowest)) > derived_limit_ms(task, 0)) {
    slowest->quota = LIMIT_SETTING_RUNS;
    sampled(slowest);
  }
  task->outline.limits.cpu_ms = derived_limit_ms(task, cell_base_ms(slowest));
  task->derivation.was_used = true;
  const double factor = time_factor_of(task, slowest->program);
  APPEND(task->outline.notes,
         format("The package states no time limit. %g s is derived by its format's rule: %g times "
                "the %s of %s%s, rounded up to a multiple of %g s.",
                task->outline.limits.cpu_ms / 1000, task->derivation.multiplier,
                mark_if_remembered(show_duration(cell_ms(slowest)), slowest),
                slowest->program->name,
                factor != 1 ? format(", divided by its language's factor of %g", factor) : "",
                task->derivation.resolution_ms / 1000));
}

static Rules provisional_rules(const Task *task, const Program *program) {
  Rules rules = judge_rules((Limits){.cpu_ms = PROVISIONAL_MS * time_factor_of(task, program),
                                     .memory_kib = task->outline.limits.memory_kib},
                            1);
  rules.screening = task->screening;
  return rules;
}

// Gives the runs that it made.
static SuiteRuns derive_limit(Task *task, TestChoice *tests_for) {
  SuiteRuns runs = {0};
  if (task->outline.limits.cpu_ms > 0) {
    return runs;
  }
  FOR_EVERY(program, task->programs) {
    const Expectation *const expected = &program->impl.expected;
    if (sets_time_limit(task, program) && program_available(program)) {
      const Cases all = tests_for(task, program);
      APPEND(runs,
             (SuiteRun){.task = task,
                        .program = program,
                        .tests = FILTER(Cases, test, all, is_lower_bound(*expected, test->name)),
                        .rules = provisional_rules(task, program),
                        .expected = expected});
    }
  }
  progress_stage("timing the accepted solutions, to derive the limit");
  run_suites(runs);
  Cells timed = {0};
  FOR_EACH(run, runs) {
    FOR_EVERY(result, run->results) {
      if (record_is_timed(&result->record)) {
        APPEND(timed, result);
      }
    }
  }
  state_limit(task, timed);
  return runs;
}

void settle_time_limit(Task *task) { derive_limit(task, task_full_tests); }

// Its results from deriving the limit, if they cover its tests. They are judged anew.
static Cells earlier_results(SuiteRuns earlier, const SuiteRun *run) {
  Cells results = {0};
  FOR_EACH(each, earlier) {
    if (each->program != run->program) {
      continue;
    }
    FOR_EVERY(result, each->results) {
      if (ANY(test, run->tests, same_text(test->name, result->test->name))) {
        result->rules =
            rules_within(run->task, run->rules, own_limits(run->task, run->program, result->test));
        APPEND(results, result);
      }
    }
  }
  return results.count == run->tests.count ? results : (Cells){0};
}

SuiteResults run_all_suites(Task *task, SuiteRequest request) {
  const SuiteRuns earlier = derive_limit(task, request.tests_for);
  progress_stage(format("running the solutions of %s", task->outline.name));
  SuiteResults suites = {0};
  SuiteRuns runs = {0};
  FOR_EVERY(program, request.programs) {
    const Cases tests = tests_matching(request.tests_for(task, program), request.only_tests);
    SuiteRun run = own_suite_run(task, program, tests);
    run.runs_every_test = request.runs_every_test;
    run.results = earlier_results(earlier, &run);
    if (run.results.count > 0) {
      run.tests = (Cases){0};
    }
    APPEND(runs, run);
    APPEND(suites, (SuiteResult){.tests = tests});
  }
  run_suites(runs);
  for (size_t i = 0; i < runs.count; i++) {
    const SuiteRun *const run = &runs.items[i];
    suites.items[i] = conclude_suite(run->program, run->results, suites.items[i].tests);
  }
  return suites;
}
