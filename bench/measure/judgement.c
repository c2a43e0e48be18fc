#include "measure/judgement.h"

#include "base/progress.h"

enum { CLOSE_RUNS = 5, CLOSE_BUDGET_MS = 400 };

// A program that is slow to start gets fewer small random tests, and not a late verdict.
static const double RANDOM_TESTS_SECONDS = 3;

void result_add_run(Result *result, const Solution *solution, Rules rules) {
  const uint64_t earlier_peak = result->trial.run.peak_kib;
  Trial *const trial = &result->trial;
  *trial = trial_run(solution, &result->test->input, rules);
  APPEND(result->cpu_ms, trial->cpu_ms);
  if (!trial_answered(trial, &result->test->input) || trial->verdict == VERDICT_MLE) {
    return;
  }
  trial->cpu_ms = median(result->cpu_ms);
  trial->run.peak_kib = earlier_peak > trial->run.peak_kib ? earlier_peak : trial->run.peak_kib;
  trial->verdict = worse_verdict(time_verdict(result->cpu_ms, rules.limits),
                                 memory_verdict(trial->run.peak_kib, rules.limits));
}

static bool deserves_another_run(const Result *result, Rules rules) {
  const double spent_ms = result->trial.cpu_ms / rules.slowdown * (double)result->cpu_ms.count;
  return trial_answered(&result->trial, &result->test->input) &&
         result->trial.verdict != VERDICT_MLE && result->trial.cpu_ms > rules.limits.cpu_ms / 1.5 &&
         result->cpu_ms.count < CLOSE_RUNS && spent_ms < CLOSE_BUDGET_MS;
}

// Runs it once, or several times if its time is near the limit.
static Result result_of(const Solution *solution, const Test *test, Rules rules) {
  Result result = {.test = test};
  do {
    result_add_run(&result, solution, rules);
  } while (deserves_another_run(&result, rules));
  return result;
}

static bool ends_the_suite(const Result *result) {
  return result->trial.verdict == VERDICT_TLE || result->trial.verdict == VERDICT_MLE ||
         result->trial.flooded || was_stopped(result);
}

static bool is_more_to_blame(const Result *result, const Result *than) {
  return result->trial.verdict != than->trial.verdict
             ? result->trial.verdict > than->trial.verdict
             : result->test->input.length < than->test->input.length;
}

Judgement judgement_of(Results results) {
  Judgement judgement = {VERDICT_AC, results, results.items, results.items, results.items};
  FOR_EACH(result, results) {
    judgement.verdict = worse_verdict(judgement.verdict, result->trial.verdict);
    if (is_more_to_blame(result, judgement.culprit)) {
      judgement.culprit = result;
    }
    if (result->trial.cpu_ms > judgement.slowest->trial.cpu_ms) {
      judgement.slowest = result;
    }
    if (result->trial.run.peak_kib > judgement.heaviest->trial.run.peak_kib) {
      judgement.heaviest = result;
    }
  }
  return judgement;
}

Judgement judge_suite(const Solution *solution, const Suite *suite, Rules rules) {
  if (solution->build.error != NULL) {
    return (Judgement){.verdict = VERDICT_CE};
  }
  const double random_deadline = seconds_now() + RANDOM_TESTS_SECONDS;
  Results results = {0};
  FOR_EACH(test, suite->tests) {
    if (test->group == GROUP_RANDOM && seconds_now() > random_deadline) {
      continue;
    }
    APPEND(results, result_of(solution, test, rules));
    progress_step(results.count, suite->tests.count);
    if (ends_the_suite(&results.items[results.count - 1])) {
      break;
    }
  }
  return judgement_of(results);
}
