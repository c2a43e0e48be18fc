#include "measure/suite.h"

#include <math.h>

#include "measure/requirements.h"
#include "measure/score.h"

// A program that is slow to start gets fewer small random tests, and not a late verdict.
static const double RANDOM_TESTS_SECONDS = 3;

// How long the answer of a program that is known to finish is awaited.
static const double AWAITED_MS = 60000;

static uint32_t verdicts_among(Subjects results) {
  return FOLD(uint32_t, seen, 0, result, results,
              is_ignored(result->test->subtask) ? seen : seen | 1U << subject_verdict(result));
}

// BORDERLINE may be either of two verdicts, so both must be permitted.
static bool is_permitted(uint32_t permitted, Verdict verdict) {
  const uint32_t possible = verdict == VERDICT_BORDERLINE ? SOME_AC | SOME_TLE : 1U << verdict;
  return (permitted & possible) == possible;
}

static bool was_cut_short(const Subject *result) {
  const Verdict verdict = subject_verdict(result);
  return verdict == VERDICT_TLE || verdict == VERDICT_MLE || result->last.flooded ||
         result->last.stop != STOP_NONE;
}

// Tests that are judged together: those of one subtask on which the same verdicts are permitted.
typedef struct Batch {
  const Subtask *subtask;
  uint32_t permitted;
  Subjects results;
  uint64_t ceiling; // the size that its further inputs must stay under
  bool contradicted;
} Batch;

typedef LIST_OF(Batch *) Batches;

static Batch *batch_of(Batches *batches, const Case *test, const Expectation *expected) {
  const Batch own = {expected != NULL ? test->subtask : NULL,
                     expected != NULL ? permitted_on(*expected, test->name) : SOME_AC,
                     .ceiling = UINT64_MAX};
  Batch *batch =
      FIND(each, *batches, each->subtask == own.subtask && each->permitted == own.permitted);
  if (batch == NULL) {
    batch = NEW(Batch, own);
    APPEND(*batches, batch);
  }
  return batch;
}

// After a result that was cut short. Each run like it is costly, so where only a wrong answer is
// left to look for, that is sought on ever smaller inputs.
static void lower_ceiling(Batch *batch, const Subject *result, bool lacks_required) {
  const uint64_t size = file_size(result->test->path);
  batch->contradicted |= !is_permitted(batch->permitted, subject_verdict(result));
  const uint64_t lower = batch->contradicted                              ? 0
                         : lacks_required                                 ? UINT64_MAX
                         : (~batch->permitted & (SOME_WA | SOME_RE)) == 0 ? 0
                         : batch->ceiling == UINT64_MAX                   ? 2 * size + 1
                                                                          : size / 4;
  batch->ceiling = SMALLER(batch->ceiling, lower);
}

// Whatever its size, because a score or a rule depends on it.
static bool is_needed(const Batch *batch, const Case *test, const Expectation *expected,
                      Subjects results) {
  return expected != NULL && (grades_each_test(batch->subtask) ||
                              (!batch->contradicted && ((batch->permitted & SOME_AC) == 0 ||
                                                        ANY(rule, expected->rules,
                                                            rule_covers(&rule, test->name) &&
                                                                rule_is_open(&rule, results)))));
}

Subjects run_suite(const Task *task, const Program *program, Cases tests, Rules rules,
                   const Expectation *expected) {
  Subjects results = {0};
  Batches batches = {0};
  double random_seconds = 0;
  for (size_t i = 0; i < tests.count && (results.count == 0 || !has_error(task->error)); i++) {
    const Case *const test = tests.items[i];
    Batch *const batch = batch_of(&batches, test, expected);
    const bool may_be_slow = (batch->permitted & SOME_TLE) != 0;
    const bool awaited = may_be_slow && program_finishes(program, test->length);
    const bool too_large = batch->ceiling == 0 || (!awaited && batch->ceiling < UINT64_MAX &&
                                                   file_size(test->path) >= batch->ceiling);
    const bool enough_random = test->group == GROUP_RANDOM && random_seconds > RANDOM_TESTS_SECONDS;
    if (results.count > 0 &&
        (enough_random || (too_large && !is_needed(batch, test, expected, results)))) {
      continue;
    }
    Subject *const result = subject_on(task, program, test, rules);
    if (awaited) {
      result->rules.stop_ms = fmax(rules.stop_ms, AWAITED_MS);
    }
    result->confirms_stop = !may_be_slow;
    APPEND(results, sampled(result));
    APPEND(batch->results, result);
    result->question = until_verdict;
    result->peers = &batch->results;
    random_seconds += test->group == GROUP_RANDOM ? result->last.wall_ms / 1000 : 0;
    progress_step(i + 1, expected == NULL ? tests.count : 0);
    if (awaited && result->record.status == STATUS_STOPPED && !result->record.out_of_memory) {
      result->record = (Record){STATUS_CRASHED,
                                .detail = format("on %s: %s", test->name, result->last.complaint)};
      break;
    }
    if (subject_verdict(result) == VERDICT_TLE) {
      sample(batch->results, (Plan){0});
    }
    if (!awaited && was_cut_short(result)) {
      lower_ceiling(batch, result,
                    expected != NULL && expected->required != 0 &&
                        (verdicts_among(results) & expected->required) == 0);
    }
  }
  sample(results, (Plan){0});
  return results;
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

bool contradicts(const Subject *result) {
  const Expectation expected = result->program->impl.expected;
  return !is_ignored(result->test->subtask) &&
         (!is_permitted(permitted_on(expected, result->test->name), subject_verdict(result)) ||
          is_unexpected_failure(expected, &result->record, result->rules.limits));
}

// The worst verdict that is not permitted; failing that, the worst that is required; or the worst.
Subject *decisive_among(Subjects results) {
  Subject *decisive = results.items[0];
  uint32_t highest = 0;
  FOR_EVERY(result, results) {
    const Verdict verdict = subject_verdict(result);
    const bool required =
        verdict != VERDICT_AC && (result->program->impl.expected.required >> verdict & 1) != 0;
    const uint32_t rank = (uint32_t)!is_ignored(result->test->subtask) << 5 |
                          (uint32_t)contradicts(result) << 4 | (uint32_t)required << 3 | verdict;
    if (rank > highest ||
        (rank == highest && verdict < VERDICT_MLE && subject_ms(result) > subject_ms(decisive))) {
      highest = rank;
      decisive = result;
    }
  }
  return decisive;
}

static const char *first_broken_rule(Requirements rules, Subjects results, Verdict worst_pass) {
  return FOLD(const char *, broken, NULL, rule, rules,
              broken != NULL ? broken : broken_rule(&rule, results, worst_pass));
}

SuiteResult conclude_suite(const Program *program, Subjects results, Cases tests) {
  const Expectation expected = program->impl.expected;
  SuiteResult suite = {program, results, tests, .decisive = decisive_among(results)};
  if (!contradicts(suite.decisive)) {
    const char *const strictly = first_broken_rule(expected.rules, results, VERDICT_AC);
    const char *const leniently = first_broken_rule(expected.rules, results, VERDICT_BORDERLINE);
    Subject *const failure = FIND(result, results, subject_verdict(result) > VERDICT_BORDERLINE);
    if ((strictly == NULL) != (leniently == NULL)) { // it hangs on a close call
      suite.decisive = FIND(result, results, subject_verdict(result) == VERDICT_BORDERLINE);
    } else if (failure != NULL && ANY(rule, expected.rules, rule.first_failure != 0)) {
      suite.decisive = failure;
    }
    const bool fails_as_required =
        expected.required == 0 || (verdicts_among(results) & expected.required) != 0;
    suite.broken_rule = !fails_as_required ? NULL : leniently != NULL ? leniently : strictly;
    suite.as_expected = fails_as_required && suite.broken_rule == NULL;
  }
  suite.verdict = subject_verdict(suite.decisive);
  return suite;
}

SuiteResult run_own_suite(const Task *task, const Program *program, Cases tests) {
  if (!program_available(program) || tests.count == 0) {
    return (SuiteResult){program, .tests = tests, .verdict = VERDICT_CE,
                         .as_expected = program->build_error == NULL ||
                                        permits(program->impl.expected, VERDICT_CE)};
  }
  Rules rules = judge_rules(task->outline.limits, 1);
  if (is_upper_bound(program->impl.expected)) {
    rules.stop_ms = fmax(rules.stop_ms, task->derivation.reject_margin * rules.limits.cpu_ms);
  }
  return conclude_suite(program, run_suite(task, program, tests, rules, &program->impl.expected),
                        tests);
}
