// The range of safe time limits, from times that are given and not measured.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

// cmocka needs those four first.
#include <cmocka.h>
#undef fail

#include <math.h>

#include "measure/safe_limits.h"
#include "random.h"

static const Margins MARGINS = {.accept = 4, .reject = 2};
static const Expectation ACCEPTED = {.name = "AC", .permitted = SOME_AC};
static const Expectation TOO_SLOW = {.name = "TLE", .permitted = SOME_TLE, .required = SOME_TLE};
static const Expectation ONLY_WRONG = {.name = "WA", .permitted = SOME_WA, .required = SOME_WA};
static const Expectation WRONG = {
    .name = "WA", .permitted = SOME_WA | SOME_TLE, .required = SOME_WA};

typedef struct Trace {
  Task *task;
  Program *program;
  Cells results;
} Trace;

static Trace trace_of(Expectation expected) {
  return (Trace){.task = NEW(Task, {.outline.limits = {.cpu_ms = 1e4, .memory_kib = 65536}}),
                 .program = NEW(Program, {.name = "solution", .impl.expected = expected})};
}

static Case *add_test(Trace *trace) {
  Case *const test =
      NEW(Case, {.name = format("%zu", trace->task->tests.count), .group = GROUP_GIVEN});
  APPEND(trace->task->tests, test);
  return test;
}

static Cell *add_run_on(Trace *trace, const Case *test, Status status, double ms) {
  Cell *const run =
      cell_on(trace->task, trace->program, test, judge_rules(trace->task->outline.limits, 1));
  run->last =
      (Trial){.status = status, .stop = status == STATUS_STOPPED ? STOP_CPU : STOP_NONE, .ms = ms};
  run->record = (Record){.status = status, .failed_ms = status >= STATUS_WRONG ? ms : 0};
  APPEND(run->record.peak_kib, 1000);
  if (status == STATUS_OK) {
    APPEND(run->record.ms, ms);
  }
  APPEND(trace->results, run);
  return run;
}

static Cell *add_run(Trace *trace, Status status, double ms) {
  return add_run_on(trace, add_test(trace), status, ms);
}

static SafeLimits limits_of(const Trace *trace) {
  return safe_limits_of(trace->program, trace->results, trace->task->tests, MARGINS);
}

static void assert_range(const Trace *trace, double least_ms, double most_ms) {
  const SafeLimits limits = limits_of(trace);
  assert_null(limits.unfit);
  assert_true(least_safe_ms(&limits) == least_ms);
  assert_true(most_safe_ms(&limits) == most_ms);
}

static Trace with_runs(Expectation expected, Status first) {
  Trace trace = trace_of(expected);
  add_run(&trace, first, 100);
  add_run(&trace, STATUS_OK, 800);
  return trace;
}

static void each_expectation_bounds_its_own_side(void **state) {
  (void)state;
  const Trace traces[] = {with_runs(ACCEPTED, STATUS_OK), with_runs(TOO_SLOW, STATUS_OK),
                          with_runs(ONLY_WRONG, STATUS_WRONG), with_runs(WRONG, STATUS_WRONG),
                          with_runs(WRONG, STATUS_OK)};
  assert_range(&traces[0], 3200, INFINITY);
  assert_range(&traces[1], 0, 400);
  assert_range(&traces[2], 1600, INFINITY); // it may not time out on any test
  assert_range(&traces[3], 200, INFINITY);  // only its wrong answer must come in time
  assert_non_null(limits_of(&traces[4]).unfit);
}

static void a_stopped_run_gives_only_an_upper_bound(void **state) {
  (void)state;
  Trace slow = trace_of(TOO_SLOW);
  add_run(&slow, STATUS_STOPPED, 1000);
  add_test(&slow);
  assert_range(&slow, 0, 500);
  assert_true(limits_of(&slow).upper.stopped);
  Trace accepted = trace_of(ACCEPTED);
  add_run(&accepted, STATUS_STOPPED, 1000);
  assert_non_null(limits_of(&accepted).unfit);
}

static void a_slow_solution_must_be_stopped_before_it_runs_out_of_memory(void **state) {
  (void)state;
  Trace trace = trace_of(TOO_SLOW);
  Record *const record = &add_run(&trace, STATUS_OK, 900)->record;
  record->peak_kib.items[0] = 100000;
  record->within_memory_ms = 600;
  assert_range(&trace, 0, 300);
}

static void a_test_with_its_own_limit_sets_no_bound(void **state) {
  (void)state;
  Trace trace = with_runs(ACCEPTED, STATUS_OK);
  Case *const test = add_test(&trace);
  test->limits.cpu_ms = 5000;
  add_run_on(&trace, test, STATUS_OK, 2000);
  assert_range(&trace, 3200, INFINITY);
}

static void a_partial_solution_keeps_its_score(void **state) {
  (void)state;
  const Subtask whole = {.name = "", .aggregation = SCORE_SUM, .passing = PASS_ANY, .points = 100};
  Expectation partial = {.name = "partial", .permitted = SOME_ANY};
  APPEND(partial.rules, (Requirement){.scored = &whole, .partial = true});
  Trace trace = trace_of(partial);
  for (uint32_t ms = 300; ms <= 1500; ms += 1200) {
    Case *const test = add_test(&trace);
    test->subtask = &whole;
    test->points = 50;
    add_run_on(&trace, test, STATUS_OK, ms);
  }
  assert_range(&trace, 600, 750);
}

static bool verify_passes(const Trace *trace, double limit_ms) {
  FOR_EVERY(result, trace->results) {
    result->rules.limits.cpu_ms = limit_ms;
  }
  return conclude_suite(trace->program, trace->results, trace->task->tests).as_expected;
}

static void verify_passes_under_every_safe_limit(void **state) {
  (void)state;
  const Expectation kinds[] = {ACCEPTED, TOO_SLOW, ONLY_WRONG, WRONG};
  Random random = {1};
  size_t checked = 0;
  for (size_t round = 0; round < 400; round++) {
    Trace trace = trace_of(kinds[round % COUNT_OF(kinds)]);
    for (size_t test = 0; test < 4; test++) {
      const Status status = random_between(&random, 0, 5) == 0 ? STATUS_WRONG : STATUS_OK;
      add_run(&trace, status, random_between(&random, 1, 2000));
    }
    const SafeLimits limits = limits_of(&trace);
    if (has_safe_limit(&limits)) {
      assert_true(verify_passes(&trace, fmax(least_safe_ms(&limits), 0.2)));
      assert_true(verify_passes(&trace, fmin(most_safe_ms(&limits), 1e6)));
      checked++;
    }
  }
  assert_true(checked >= 100);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_expectation_bounds_its_own_side),
      cmocka_unit_test(a_stopped_run_gives_only_an_upper_bound),
      cmocka_unit_test(a_slow_solution_must_be_stopped_before_it_runs_out_of_memory),
      cmocka_unit_test(a_test_with_its_own_limit_sets_no_bound),
      cmocka_unit_test(a_partial_solution_keeps_its_score),
      cmocka_unit_test(verify_passes_under_every_safe_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
