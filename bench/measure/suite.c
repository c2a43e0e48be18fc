#include "measure/suite.h"

#include <math.h>

// A program that is slow to start gets fewer small random tests, and not a late verdict.
static const double RANDOM_TESTS_SECONDS = 3;

// Until the real limit is known.
static const double PROVISIONAL_MS = 30000;

enum { LIMIT_SETTING_RUNS = 3 };

static uint32_t verdicts_among(Subjects results) {
  uint32_t seen = 0;
  FOR_EVERY(result, results) {
    seen |= 1U << subject_verdict(result);
  }
  return seen;
}

static bool was_cut_short(const Subject *result) {
  const Verdict verdict = subject_verdict(result);
  return verdict == VERDICT_TLE || verdict == VERDICT_MLE || result->last.flooded ||
         result->last.stop != STOP_NONE;
}

// The size that inputs must stay under after this result, which was cut short. Each run like it
// is costly, so where only a wrong answer is left to look for, that is sought on ever
// smaller ones.
static uint64_t ceiling_after(const Subject *result, const Expectation *expected, bool first) {
  if (expected == NULL || !permits(*expected, subject_verdict(result))) {
    return 0;
  }
  if (expected->required != 0 && (verdicts_among(*result->peers) & expected->required) == 0) {
    return UINT64_MAX;
  }
  return permits(*expected, VERDICT_WA) && permits(*expected, VERDICT_RE) ? 0
         : first ? 2 * file_size(result->test->path) + 1
                 : file_size(result->test->path) / 4;
}

Subjects run_suite(const Task *task, const Program *program, Cases tests, Rules rules,
                   const Expectation *expected) {
  Subjects *const results = NEW(Subjects, {0});
  uint64_t ceiling = UINT64_MAX;
  double random_seconds = 0;
  const size_t steps = program->ours ? 0 : tests.count; // ours run within another stage
  for (size_t i = 0; i < tests.count && ceiling > 0; i++) {
    const Case *const test = tests.items[i];
    if ((test->group == GROUP_RANDOM && random_seconds > RANDOM_TESTS_SECONDS) ||
        (ceiling < UINT64_MAX && file_size(test->path) >= ceiling)) {
      continue;
    }
    Subject *const result = subject_on(task, program, test, rules);
    result->confirms_stop = expected == NULL || !permits(*expected, VERDICT_TLE);
    APPEND(*results, sampled(result));
    result->question = until_verdict;
    result->peers = results;
    random_seconds += test->group == GROUP_RANDOM ? result->last.wall_ms / 1000 : 0;
    progress_step(i + 1, steps);
    if (subject_verdict(result) == VERDICT_TLE) {
      sample(*results, (Plan){0});
    }
    if (was_cut_short(result)) {
      const uint64_t lower = ceiling_after(result, expected, ceiling == UINT64_MAX);
      ceiling = SMALLER(ceiling, lower);
    }
  }
  sample(*results, (Plan){0});
  return *results;
}

Subject *longest_running(Subjects results) {
  Subject *longest = results.items[0];
  FOR_EVERY(result, results) {
    longest = subject_ms(result) > subject_ms(longest) ? result : longest;
  }
  return longest;
}

uint64_t highest_peak_kib(Subjects results) {
  uint64_t highest = 0;
  FOR_EVERY(result, results) {
    highest = LARGER(highest, record_peak_kib(&result->record));
  }
  return highest;
}

// The worst verdict that is not permitted; failing that, the worst that is required; or the worst.
SuiteResult conclude_suite(const Program *program, Subjects results) {
  const Expectation expected = program->impl.expected;
  SuiteResult suite = {program, results, .decisive = results.items[0]};
  uint32_t highest = 0;
  FOR_EVERY(result, results) {
    const Verdict verdict = subject_verdict(result);
    const bool required = verdict != VERDICT_AC && (expected.required >> verdict & 1) != 0;
    const uint32_t rank =
        (uint32_t)!permits(expected, verdict) << 4 | (uint32_t)required << 3 | verdict;
    if (rank > highest || (rank == highest && verdict < VERDICT_MLE &&
                           subject_ms(result) > subject_ms(suite.decisive))) {
      highest = rank;
      suite.decisive = result;
    }
  }
  suite.verdict = subject_verdict(suite.decisive);
  suite.as_expected =
      permits(expected, suite.verdict) &&
      (expected.required == 0 || (verdicts_among(results) & expected.required) != 0);
  return suite;
}

static SuiteResult run_own_suite(const Task *task, const Program *program, Cases tests,
                                 Rules rules) {
  if (!program_available(program)) {
    return (SuiteResult){program, .verdict = VERDICT_CE,
                         .as_expected = program->build_error == NULL};
  }
  return conclude_suite(program, run_suite(task, program, tests, rules, &program->impl.expected));
}

bool sets_time_limit(const Task *task, const Program *program) {
  const Expectation expected = program->impl.expected;
  return task->outline.limits.cpu_ms == 0 &&
         (task->derivation.from_all_in_time
              ? expected.name != NULL && !permits(expected, VERDICT_TLE)
              : must_pass(expected));
}

double derived_limit_ms(const Task *task, double slowest_ms) {
  const Derivation rule = task->derivation;
  return rule.resolution_ms * fmax(ceil(slowest_ms * rule.multiplier / rule.resolution_ms), 1);
}

static void state_limit(Task *task, const Subject *slowest) {
  if (slowest == NULL) {
    fail(EXIT_TROUBLE,
         "%s states no time limit, and no accepted solution runs here to derive one from; give "
         "--time-limit",
         task->outline.name);
  }
  task->outline.limits.cpu_ms = derived_limit_ms(task, subject_ms(slowest));
  APPEND(task->outline.notes,
         format("The package states no time limit. %g s is derived by its format's rule: %g times "
                "the %s of %s, rounded up to a multiple of %g s.",
                task->outline.limits.cpu_ms / 1000, task->derivation.multiplier,
                show_duration(subject_ms(slowest)), slowest->program->name,
                task->derivation.resolution_ms / 1000));
}

// Gives the results of each of the task's programs that ran for this.
static const Subjects *derive_limit(Task *task, Cases tests, double share) {
  Subjects *const suites = allocate(task->programs.count + 1, sizeof *suites);
  const Rules rules = judge_rules((Limits){PROVISIONAL_MS, task->outline.limits.memory_kib}, 1);
  Subjects timed = {0};
  for (size_t i = 0; i < task->programs.count; i++) {
    const Program *const program = task->programs.items[i];
    if (sets_time_limit(task, program) && program_available(program)) {
      progress_stage(format("timing %s, to derive the limit", program->name),
                     share / (double)(task->programs.count - i));
      suites[i] = run_suite(task, program, tests, rules, &program->impl.expected);
    }
    FOR_EVERY(result, suites[i]) {
      if (record_is_timed(&result->record)) {
        APPEND(timed, result);
      }
    }
  }
  // One stall must not set the limit.
  Subject *slowest = NULL;
  while (timed.count > 0 && (slowest = longest_running(timed))->quota < LIMIT_SETTING_RUNS &&
         derived_limit_ms(task, subject_ms(slowest)) > derived_limit_ms(task, 0)) {
    slowest->quota = LIMIT_SETTING_RUNS;
    sampled(slowest);
  }
  state_limit(task, slowest);
  return suites;
}

void settle_time_limit(Task *task) {
  if (task->outline.limits.cpu_ms == 0) {
    derive_limit(task, task_full_tests(task), 0.3);
  }
}

SuiteResults run_all_suites(Task *task, Cases tests, double share) {
  const Subjects *const earlier =
      task->outline.limits.cpu_ms == 0 ? derive_limit(task, tests, share / 2) : NULL;
  const Rules rules = judge_rules(task->outline.limits, 1);
  SuiteResults suites = {0};
  for (size_t i = 0; i < task->programs.count; i++) {
    const Program *const program = task->programs.items[i];
    if (earlier != NULL && earlier[i].count > 0) {
      FOR_EVERY(result, earlier[i]) {
        result->rules = rules;
      }
      sample(earlier[i], (Plan){0});
      APPEND(suites, conclude_suite(program, earlier[i]));
      continue;
    }
    if (program_available(program)) {
      progress_stage(format("running %s", program->name),
                     share / (double)(task->programs.count - i));
    }
    APPEND(suites, run_own_suite(task, program, tests, rules));
  }
  return suites;
}
