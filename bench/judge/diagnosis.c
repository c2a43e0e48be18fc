#include "judge/diagnosis.h"

#include "base/progress.h"
#include "judge/hints.h"

// A test that it got right is run again with standard input empty.
static void find_channels(Diagnosis *diagnosis, const Solution *solution, Results results,
                          Rules rules) {
  rules.files_only = true;
  FOR_EACH(result, results) {
    const Case *const input = &result->test->input;
    // A program that reads nothing at all may well print 0.
    if (trial_answered(&result->trial, input) && input->answer != 0) {
      const Trial trial = trial_run(solution, input, rules);
      diagnosis->reads = trial_answered(&trial, input) ? "the contest's file" : "standard input";
      diagnosis->writes =
          result->trial.answer_file != NULL ? result->trial.answer_file : "standard output";
      return;
    }
  }
}

// The first max-size test, as the study uses; or without one, the slowest of any.
static const Result *ladder_result(const Judgement *judgement) {
  FOR_EACH(result, judgement->results) {
    if (result->test->group == GROUP_LARGEST) {
      return result;
    }
  }
  return judgement->slowest;
}

static Blame blame_without_shape(const Result *result, Resource resource) {
  if (result->test->group == GROUP_USER) {
    return (Blame){CAUSE_UNCLEAR, "growth is measured on the built-in shapes, and none failed"};
  }
  if (was_stopped(result)) {
    return (Blame){CAUSE_UNCLEAR,
                   "it does not finish even a small test, so look for an endless loop"};
  }
  if (result->test->group == GROUP_EXAMPLE) {
    return (Blame){CAUSE_START_UP, resource == RESOURCE_TIME
                                       ? "it is too slow even on an example"
                                       : "it touches too much memory even on an example"};
  }
  return (Blame){CAUSE_ALGORITHM, "the test is too small for reading to matter"};
}

static Overrun explain_overrun(const Solution *solution, const Suite *suite, const Result *result,
                               Rules rules) {
  const Test *const test = result->test;
  const Resource resource = result->trial.verdict == VERDICT_TLE ? RESOURCE_TIME : RESOURCE_MEMORY;
  Overrun overrun = {.growth = {.resource = resource}};
  if (resource == RESOURCE_TIME && trial_stalled(&result->trial, rules)) {
    overrun.blame = (Blame){CAUSE_WAITING, "it sleeps, or waits for input that never comes"};
  } else if (test->shape == NULL) {
    overrun.blame = blame_without_shape(result, resource);
  } else {
    overrun.growth = measure_growth(solution, test->shape, test->input.length, resource, rules);
    progress_step(1, 3);
    overrun.largest_length = growth_largest_within(
        &overrun.growth, limit_on(resource, rules.limits), test->input.length - 1);
    overrun.blame = find_blame(solution, result, &overrun.growth, rules);
    progress_step(2, 3);
  }
  overrun.remedy = simplest_passing(suite, test, rules);
  return overrun;
}

// Shrinking asks the reference for answers, so it would lose a test whose own answer differs.
static bool can_shrink(const Kit *kit, const Result *result) {
  Instance instance = instance_load(kit, result->test->input.path);
  const bool agreed = instance_answer(kit->problem, &instance) == result->test->input.answer;
  instance_free(&instance);
  return agreed && !result->trial.flooded && !was_stopped(result);
}

// A limit broken on such a test is owed to its numbers and not to its size, so it is worth saving.
static bool is_special_case(const Test *test) {
  return test->group == GROUP_EDGE || test->group == GROUP_RANDOM;
}

Diagnosis diagnose(const Solution *solution, const Suite *suite, const Judgement *judgement,
                   Rules rules, double shrink_seconds) {
  if (judgement->verdict == VERDICT_CE) {
    return (Diagnosis){.hints = hints_on_build(solution)};
  }
  Diagnosis diagnosis = {0};
  find_channels(&diagnosis, solution, judgement->results, rules);
  if (judgement->verdict <= VERDICT_BORDERLINE) {
    diagnosis.ladder = measure_ladder(solution, ladder_result(judgement), rules);
    return diagnosis;
  }
  const Result *const culprit = judgement->culprit;
  Failure failure = {culprit->test->input, .trial = culprit->trial};
  if (!is_faulty(judgement->verdict)) {
    diagnosis.overrun = explain_overrun(solution, suite, culprit, rules);
  } else if (can_shrink(solution->kit, culprit)) {
    failure = shrink(solution, culprit, rules, shrink_seconds);
  }
  if (is_faulty(judgement->verdict) || is_special_case(culprit->test)) {
    diagnosis.failure = failure;
  }
  diagnosis.hints = hints_on_trial(solution, &failure.input, &failure.trial, rules);
  return diagnosis;
}
