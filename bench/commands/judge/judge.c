#include "commands/judge/parts.h"
#include "measure/describe.h"
#include "measure/shrink.h"

enum { SLOWEST_TEST_RUNS = 3 }; // of a program that passes, since its time is quoted

// A test that it got right is run again with standard input empty.
static void find_channels(Judgement *judgement) {
  const Task *const task = judgement->request.task;
  Rules rules = judgement->request.rules;
  rules.manner = RUN_WITHOUT_STDIN;
  // A program that reads nothing at all may well print 0.
  const Cell *const right =
      FIND(result, judgement->results,
           result->record.status == STATUS_OK && !same_text(result->last.printed, "0"));
  if (right != NULL && task->input_names.count + task->output_names.count > 0 &&
      !ANY(word, right->program->words, word == INPUT_SLOT)) {
    const Trial trial = trial_run(task, right->program, right->test, rules);
    judgement->reads = trial.status == STATUS_OK ? "the contest's file" : "standard input";
    judgement->writes =
        *right->last.answer_file != '\0' ? right->last.answer_file : "standard output";
  }
}

// The slowest test that has the program's verdict, so that the ladder cannot contradict it.
static Cell *ladder_result(Cells results) {
  const Verdict verdict = worst_verdict(results);
  return deciding_test(FILTER(Cells, result, results, cell_verdict(result) == verdict));
}

// A given test has no N. A shape on which the program fails alike can stand in for it.
static const Cell *find_model(const JudgeRequest *request, const Cell *culprit) {
  const bool stands_alone =
      culprit->test->group != GROUP_GIVEN || trial_stalled(&culprit->last, request->rules);
  const Cell *const alike = stands_alone ? NULL : first_alike(culprit, request->tests);
  return alike != NULL ? alike : culprit;
}

static Overrun explain_overrun(const JudgeRequest *request, const Cell *culprit) {
  const Resource resource = cell_verdict(culprit) == VERDICT_TLE ? RESOURCE_TIME : RESOURCE_MEMORY;
  const Cell *const model = find_model(request, culprit);
  const double limit = limit_on(resource, model->rules.limits);
  const uint32_t length = model->test->length;
  Overrun overrun = {model, .growth = {.resource = resource}};
  if (model->test->shape != NULL && !trial_stalled(&model->last, request->rules)) {
    overrun.growth = measure_growth(model, length, resource);
    overrun.largest_length = growth_largest_within(&overrun.growth, limit, length - 1);
    overrun.capacity = growth_capacity(&overrun.growth, limit, length - 1);
  }
  progress_step(1, 3);
  overrun.blame = find_blame(model, &overrun.growth);
  progress_step(2, 3);
  overrun.remedy = request->answers_only ? (Cells){0} : simplest_passing(request, culprit->test);
  return overrun;
}

Judgement judge(JudgeRequest request) {
  if (request.program->build.error != NULL) {
    return (Judgement){request, VERDICT_CE, .hints = hints_on_build(request.program)};
  }
  progress_stage("running the tests");
  Judgement judgement = {
      request, .results = run_suite(request.task, request.program, request.tests, request.rules,
                                    request.answers_only ? &(Expectation){0} : NULL)};
  if (has_error(request.task->error)) {
    return judgement;
  }
  progress_stage("explaining the verdict");
  if (worst_verdict(judgement.results) <= VERDICT_BORDERLINE && !request.answers_only) {
    judgement.ladder = measure_ladder(ladder_result(judgement.results));
    Cell *const slowest = slowest_of(judgement.results);
    slowest->quota = LARGER(slowest->quota, SLOWEST_TEST_RUNS);
    sample(judgement.results, (Plan){0}); // those runs may have opened the question again
  }
  const Cell *const culprit = judgement.culprit = culprit_of(judgement.results);
  judgement.verdict = cell_verdict(culprit);
  judgement.notes = words_joined(words_joined(request.task->outline.notes, request.notes),
                                 remarks_on(request.program, judgement.results));
  find_channels(&judgement);
  if (judgement.verdict >= VERDICT_WA) {
    const double deadline = seconds_now() + request.shrink_seconds;
    const Cell *const shrunk = shrink_failure(culprit, deadline);
    judgement.failure = shrunk != NULL ? shrunk : culprit;
    judgement.minimal = shrunk != NULL && seconds_now() < deadline;
    judgement.hints = hints_on_failure(judgement.failure);
  } else if (judgement.verdict >= VERDICT_TLE) {
    judgement.overrun = explain_overrun(&request, culprit);
    // An input is worth saving if its numbers, and not its size, are the cause.
    const Group group = culprit->test->group;
    judgement.failure =
        group == GROUP_EDGE || group == GROUP_RANDOM || record_failed(&culprit->record) ? culprit
                                                                                        : NULL;
    judgement.hints = hints_on_failure(culprit);
  }
  progress_clear();
  return judgement;
}
