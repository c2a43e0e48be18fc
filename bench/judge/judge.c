#include "judge/parts.h"

enum { SLOWEST_TEST_RUNS = 3 }; // of a program that passes, since its time is quoted

// A test that it got right is run again with standard input empty.
static void find_channels(Judgement *judgement) {
  Rules rules = judgement->hearing.rules;
  rules.files_only = true;
  FOR_EVERY(result, judgement->results) {
    // A program that reads nothing at all may well print 0.
    if (result->record.status == STATUS_OK && !same_text(result->last.printed, "0")) {
      const Trial trial = trial_run(result->task, result->program, result->test, rules);
      judgement->reads = trial.status == STATUS_OK ? "the contest's file" : "standard input";
      judgement->writes =
          *result->last.answer_file != '\0' ? result->last.answer_file : "standard output";
      return;
    }
  }
}

// The first max-size test that has the program's verdict, so that the ladder cannot contradict it.
static Subject *ladder_result(Subjects results) {
  Subjects alike = {0};
  FOR_EVERY(result, results) {
    if (subject_verdict(result) == worst_verdict(results)) {
      APPEND(alike, result);
    }
  }
  FOR_EVERY(result, alike) {
    if (result->test->group == GROUP_LARGEST) {
      return result;
    }
  }
  return slowest_of(alike);
}

static Overrun explain_overrun(const Hearing *hearing, const Subject *culprit) {
  const Resource resource =
      subject_verdict(culprit) == VERDICT_TLE ? RESOURCE_TIME : RESOURCE_MEMORY;
  const double limit = limit_on(resource, hearing->rules.limits);
  const uint32_t length = culprit->test->length;
  Overrun overrun = {.growth = {.resource = resource}};
  if (culprit->test->shape != NULL && !trial_stalled(&culprit->last, hearing->rules)) {
    overrun.growth = measure_growth(culprit, length, resource);
    overrun.largest_length = growth_largest_within(&overrun.growth, limit, length - 1);
    overrun.capacity = growth_capacity(&overrun.growth, limit, length - 1);
  }
  progress_step(1, 3);
  overrun.blame = find_blame(culprit, &overrun.growth);
  progress_step(2, 3);
  overrun.remedy = simplest_passing(hearing, culprit->test);
  return overrun;
}

// Keeps the run if it fails as the last one did.
static bool fails_alike(void *context, const Case *test) {
  Subject *const failure = context;
  const Trial trial = trial_run(failure->task, failure->program, test, failure->rules);
  const bool alike = trial.status == failure->last.status;
  failure->last = alike ? trial : failure->last;
  return alike;
}

// Shrinking asks the reference for answers, so it would lose a test whose own answer differs.
static void shrink_failure(Judgement *judgement) {
  const Task *const task = judgement->hearing.task;
  Subject *const failure = NEW(Subject, *judgement->culprit);
  if (task->loader->shrink == NULL || failure->last.flooded || failure->last.stop != STOP_NONE ||
      check_tokens(task->loader->adopt(task, NEW(Case, *failure->test)).answer,
                   failure->test->answer) != NULL) {
    return;
  }
  const Oracle oracle = {fails_alike, failure, seconds_now() + judgement->hearing.shrink_seconds};
  failure->test = task->loader->shrink(task, failure->test, oracle);
  judgement->minimal = seconds_now() < oracle.deadline;
  judgement->failure = failure;
}

Judgement judge(Hearing hearing) {
  if (hearing.program->build_error != NULL) {
    return (Judgement){hearing, VERDICT_CE, .hints = hints_on_build(hearing.program)};
  }
  progress_stage("running the tests", 0.5);
  Judgement judgement = {hearing, .results = run_tests(&hearing, hearing.program, hearing.tests)};
  progress_stage("explaining the verdict", 1);
  if (worst_verdict(judgement.results) <= VERDICT_BORDERLINE) {
    judgement.ladder = measure_ladder(ladder_result(judgement.results));
    Subject *const slowest = slowest_of(judgement.results);
    slowest->quota = LARGER(slowest->quota, SLOWEST_TEST_RUNS);
    sample(judgement.results, (Plan){0}); // those runs may have opened the question again
  }
  const Subject *const culprit = judgement.culprit = culprit_of(judgement.results);
  judgement.verdict = subject_verdict(culprit);
  find_channels(&judgement);
  if (judgement.verdict >= VERDICT_WA) {
    judgement.failure = culprit;
    shrink_failure(&judgement);
    judgement.hints = hints_on_failure(judgement.failure);
  } else if (judgement.verdict >= VERDICT_TLE) {
    judgement.overrun = explain_overrun(&hearing, culprit);
    // A limit broken on such a test is owed to its numbers, not its size: it is worth saving.
    const Group group = culprit->test->group;
    judgement.failure = group == GROUP_EDGE || group == GROUP_RANDOM ? culprit : NULL;
    judgement.hints = hints_on_failure(culprit);
  }
  progress_clear();
  return judgement;
}
