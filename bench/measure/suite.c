#include "measure/suite.h"

#include <math.h>

// A program that is slow to start gets fewer small random tests, and not a late verdict.
static const double RANDOM_TESTS_SECONDS = 3;

// How long the answer of a program that is known to finish is awaited.
static const double AWAITED_MS = 60000;

static uint32_t verdicts_among(Subjects results) {
  return FOLD(uint32_t, seen, 0, result, results, seen | 1U << subject_verdict(result));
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
  for (size_t i = 0;
       i < tests.count && ceiling > 0 && (results->count == 0 || !has_error(task->error)); i++) {
    const Case *const test = tests.items[i];
    const bool awaited = expected != NULL && permits(*expected, VERDICT_TLE) &&
                         program_finishes(program, test->length);
    if ((test->group == GROUP_RANDOM && random_seconds > RANDOM_TESTS_SECONDS) ||
        (!awaited && ceiling < UINT64_MAX && file_size(test->path) >= ceiling)) {
      continue;
    }
    Subject *const result = subject_on(task, program, test, rules);
    result->rules.stop_ms = awaited ? fmax(rules.stop_ms, AWAITED_MS) : rules.stop_ms;
    result->confirms_stop = expected == NULL || !permits(*expected, VERDICT_TLE);
    APPEND(*results, sampled(result));
    result->question = until_verdict;
    result->peers = results;
    random_seconds += test->group == GROUP_RANDOM ? result->last.wall_ms / 1000 : 0;
    progress_step(i + 1, expected == NULL ? tests.count : 0);
    if (awaited && result->record.status == STATUS_STOPPED && !result->record.out_of_memory) {
      result->record = (Record){STATUS_CRASHED,
                                .detail = format("on %s: %s", test->name, result->last.complaint)};
      break;
    }
    if (subject_verdict(result) == VERDICT_TLE) {
      sample(*results, (Plan){0});
    }
    if (!awaited && was_cut_short(result)) {
      const uint64_t lower = ceiling_after(result, expected, ceiling == UINT64_MAX);
      ceiling = SMALLER(ceiling, lower);
    }
  }
  sample(*results, (Plan){0});
  return *results;
}

const Subject *first_alike(const Subject *result, Cases tests) {
  FOR_EVERY(test, FILTER(Cases, each, tests, each->group == GROUP_LARGEST)) {
    const Subject *const other =
        same_text(test->path, result->test->path)
            ? result
            : sampled(subject_on(result->task, result->program, test, result->rules));
    if (subject_verdict(other) == subject_verdict(result)) {
      return other;
    }
  }
  return NULL;
}

bool is_unexpected_failure(Expectation expected, const Record *record, Limits limits) {
  return record_failed(record) &&
         (expected.name == NULL || !permits(expected, record_verdict(record, limits)));
}

// The worst verdict that is not permitted; failing that, the worst that is required; or the worst.
SuiteResult conclude_suite(const Program *program, Subjects results, size_t tests) {
  const Expectation expected = program->impl.expected;
  SuiteResult suite = {program, results, tests, .decisive = results.items[0]};
  uint32_t highest = 0;
  FOR_EVERY(result, results) {
    const Verdict verdict = subject_verdict(result);
    const bool required = verdict != VERDICT_AC && (expected.required >> verdict & 1) != 0;
    const bool unexpected = !permits(expected, verdict) ||
                            is_unexpected_failure(expected, &result->record, result->rules.limits);
    const uint32_t rank = (uint32_t)unexpected << 4 | (uint32_t)required << 3 | verdict;
    if (rank > highest || (rank == highest && verdict < VERDICT_MLE &&
                           subject_ms(result) > subject_ms(suite.decisive))) {
      highest = rank;
      suite.decisive = result;
    }
  }
  suite.verdict = subject_verdict(suite.decisive);
  suite.as_expected = highest >> 4 == 0 && (expected.required == 0 ||
                                            (verdicts_among(results) & expected.required) != 0);
  return suite;
}

SuiteResult run_own_suite(const Task *task, const Program *program, Cases tests) {
  if (!program_available(program) || tests.count == 0) {
    return (SuiteResult){program, .tests = tests.count, .verdict = VERDICT_CE,
                         .as_expected = program->build_error == NULL};
  }
  const Rules rules = judge_rules(task->outline.limits, 1);
  return conclude_suite(program, run_suite(task, program, tests, rules, &program->impl.expected),
                        tests.count);
}
