#include "commands/verify/verify.h"

#include <string.h>

#include "commands/verify/parts.h"
#include "measure/other_builds.h"
#include "measure/time_limit.h"
#include "measure/workload.h"

// A slowest test gets the runs for an interval only if they take less than this.
static const double INTERVAL_BUDGET_MS = 600;

// As in other commands, the text may be the problem, or begin with it: "tva/fenwick".
static bool passes_filter(const Task *task, const Program *program, const char *filter) {
  return filter == NULL || strstr(program->name, filter) != NULL ||
         same_text(filter, task->outline.name) ||
         (strchr(filter, '/') != NULL &&
          starts_with(format("%s/%s", task->outline.name, program->name), filter));
}

static Programs chosen_programs(const Task *task, const VerifyRequest *request) {
  Programs chosen = {0};
  size_t index = 0;
  FOR_EVERY(program, task->programs) {
    if (passes_filter(task, program, request->filter) &&
        is_in_shard(request->shard, task->outline.name, ++index)) {
      APPEND(chosen, program);
    }
  }
  return chosen;
}

bool validates_inputs(const Task *task, const VerifyRequest *request) {
  return task->library == NULL && !request->skips_validation &&
         is_in_shard(request->shard, task->outline.name, 0);
}

Programs programs_to_build(const Task *task, const VerifyRequest *request) {
  const Programs chosen = chosen_programs(task, request);
  Programs programs = {0};
  FOR_EVERY(program, task->programs) {
    if (sets_time_limit(task, program) || ANY(each, chosen, each == program)) {
      APPEND(programs, program);
    }
  }
  return lacks_data(task) ? (Programs){0} : with_other_builds(programs);
}

bool has_something_to_run(const Task *task, const VerifyRequest *request) {
  return task->library == NULL ||
         ANY(each, programs_to_build(task, request), program_skipped(each) == NULL);
}

static Cases given_tests(const Task *task, const Program *program) {
  return FILTER(Cases, test, task->tests, program == NULL || program_takes(task, program, test));
}

// They stay as their loader leaves them, since reading them is part of what is checked.
static Cases adopt_tests(const Task *task, Cases given) {
  Cases tests = {0};
  FOR_EVERY(test, given) {
    Case *const adopted = NEW(Case, *test);
    task_adopt(task, adopted);
    APPEND(tests, adopted);
  }
  return tests;
}

// A run may also wait: for an interactor, or asleep.
static double cost_of_run_ms(const Cell *cell) {
  return cell->test->referee != NULL ? LARGER(cell->first_ms, cell->last.wall_ms)
                                     : cell->first_ms + cell->last.asleep_ms;
}

// One program of each implementation gets an interval. What is remembered is not run for that.
static void time_slowest_tests(const Task *task, SuiteResults suites) {
  Cells quoted = {0};
  FOR_EACH(suite, suites) {
    Cell *const slowest = suite->decisive;
    if (slowest != NULL && !slowest->is_remembered && program_is_lead(task, suite->program) &&
        record_is_timed(&slowest->record) &&
        cost_of_run_ms(slowest) * (double)INTERVAL_SAMPLES <= INTERVAL_BUDGET_MS) {
      slowest->quota = LARGER(slowest->quota, INTERVAL_SAMPLES);
      APPEND(quoted, slowest);
    }
  }
  progress_stage("timing each on its slowest test, in turn");
  sample(quoted, (Plan){.shows_progress = true});
}

// The later runs may have opened the question of its verdict again.
static void conclude_again(const Task *task, SuiteResult *suite) {
  if (suite->decisive == NULL) {
    return;
  }
  settle_margins(suite);
  sample(suite->results, (Plan){0});
  const SuiteResult again = conclude_suite(suite->program, suite->results, suite->tests);
  if (again.verdict != suite->verdict || again.as_expected != suite->as_expected) {
    *suite = again;
  }
  if (suite->as_expected && task->derivation.margins_bind) {
    suite->broken_rule = missed_margins(suite);
    suite->as_expected = suite->broken_rule == NULL;
  }
}

// On some of the tests, only a verdict that is not permitted there is a failure.
static void allow_for_other_tests(SuiteResult *suite) {
  if (!suite->as_expected && suite->decisive != NULL && !contradicts(suite->decisive) &&
      !must_pass(suite->program->impl.expected)) {
    suite->as_expected = true;
    suite->lacks_tests = true;
    suite->broken_rule = NULL;
  }
}

static SuiteResults without_runs(const Task *task, Programs programs) {
  const SuiteResults suites =
      MAP(SuiteResults, program, programs, conclude_suite(program, (Cells){0}, (Cases){0}));
  FOR_EACH(suite, suites) {
    suite->doubt = lacks_data(task) ? describe_missing_data(task->library, 1) : NULL;
  }
  return suites;
}

// Many of a judge's problems have several right answers.
static void allow_for_checker(const Task *task, SuiteResult *suite) {
  if (task->library != NULL && task->library->lacks_checker && suite->verdict == VERDICT_WA) {
    suite->as_expected = true;
    suite->doubt = format(
        "%s, but only the judge's checker can say that this is wrong. Give --library-checker DIR",
        explain_suite(suite));
  }
}

static bool has_answered(const SuiteResult *suite, const Case *test) {
  const Cell *const result = result_on(suite, test->name);
  return result != NULL && record_is_timed(&result->record);
}

// One that stood in for the reference cannot vouch for itself.
static void doubt_own_answers(const Task *task, SuiteResults suites, SuiteResult *suite) {
  if (task->answerers == NULL || suite->program == task->reference || !suite->as_expected) {
    return;
  }
  FOR_EVERY(test, suite->tests) {
    if (test->answered_by == suite->program && COUNT(each, suites, has_answered(&each, test)) < 2) {
      suite->doubt = format("no other kernel could confirm its answer on %s", test->name);
    }
  }
}

void add_kernels(Verification *solutions, const Verification *kernels) {
  APPEND_ALL(solutions->suites, kernels->suites);
  solutions->kernels = kernels->task;
  solutions->has_chosen_solution |= kernels->has_chosen_solution;
  solutions->has_chosen_test |= kernels->has_chosen_test;
}

Verification verify(Task *task, VerifyRequest request) {
  Verification verification = {
      .task = task, .kernels = task->outline.of_kernels ? task : NULL, .request = request};
  if (request.given.count > 0) {
    task->tests = adopt_tests(task, request.given);
  }
  if (has_error(task->error)) {
    return verification;
  }
  TestChoice *const own_tests = task->outline.of_kernels ? kernel_tests : task_full_tests;
  TestChoice *const tests_for = request.given.count > 0 ? given_tests : own_tests;
  const Cases all_tests = tests_for(task, NULL);
  const size_t chosen_tests = tests_matching(all_tests, request.only_tests).count;
  verification.has_chosen_test = chosen_tests > 0;
  verification.has_chosen_solution =
      ANY(program, task->programs, passes_filter(task, program, request.filter));
  if (!verification.has_chosen_solution || (request.only_tests != NULL && chosen_tests == 0)) {
    return verification;
  }
  if (!has_something_to_run(task, &request)) {
    verification.suites = without_runs(task, chosen_programs(task, &request));
    return verification;
  }
  verification.suites =
      run_all_suites(task, (SuiteRequest){.programs = chosen_programs(task, &request),
                                          .tests_for = tests_for,
                                          .only_tests = request.only_tests,
                                          .runs_every_test = request.fills_table});
  if (validates_inputs(task, &request)) {
    verification.inputs = check_inputs(task, request.only_tests);
  }
  time_slowest_tests(task, verification.suites);
  FOR_EACH(suite, verification.suites) {
    conclude_again(task, suite);
    if (chosen_tests < all_tests.count) {
      allow_for_other_tests(suite);
    }
  }
  check_other_builds(task, verification.suites);
  FOR_EACH(suite, verification.suites) {
    allow_for_checker(task, suite);
    doubt_own_answers(task, verification.suites, suite);
  }
  task_discard_cases(task);
  progress_clear();
  return verification;
}

bool is_too_close(const SuiteResult *suite) {
  return !suite->as_expected && suite->verdict == VERDICT_BORDERLINE;
}

bool is_unconfirmed(const SuiteResult *suite) {
  const Expectation expected = suite->program->impl.expected;
  if (is_skipped(suite)) {
    return expected.name != NULL;
  }
  return suite->lacks_tests || suite->doubt != NULL ||
         (suite->as_expected && suite->decisive != NULL && expected.unapplied.count > 0);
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
