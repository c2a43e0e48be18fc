#include "commands/judge/parts.h"
#include "measure/describe.h"
#include "measure/shrink.h"

enum { SLOWEST_TEST_RUNS = 3 }; // of a program that passes, since its time is quoted

// A program that reads nothing at all may well print 0.
static const Cell *first_that_read(Cells results) {
  FOR_EVERY(result, results) {
    if (result->record.status == STATUS_OK && !same_text(result->last.printed, "0")) {
      return result;
    }
  }
  return NULL;
}

// A test that it got right is run again with standard input empty.
static void find_channels(Diagnosis *diagnosis, const Task *task, Cells results) {
  const Cell *const right = first_that_read(results);
  if (right == NULL || task->referee != NULL ||
      task->input_names.count + task->output_names.count == 0 ||
      ANY(word, right->program->words, word == INPUT_SLOT)) {
    return;
  }
  Rules rules = right->rules;
  rules.manner = RUN_WITHOUT_STDIN;
  const Trial trial = listed_trial(task, right->program, right->test, rules);
  diagnosis->reads = trial.status == STATUS_OK ? "the contest's file" : "standard input";
  diagnosis->writes = right->last.answer_file != NULL ? right->last.answer_file : "standard output";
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

// Its cost will be set beside those of its growth, so it must be as new as they are.
static const Cell *measured_now(const Cell *result) {
  if (!result->is_remembered) {
    return result;
  }
  const Cell *const again =
      sampled(cell_on(result->task, result->program, result->test, without_recall(result->rules)));
  return cell_verdict(again) == cell_verdict(result) ? again : result;
}

static Overrun explain_overrun(const JudgeRequest *request, const Cell *culprit) {
  const Resource resource = cell_verdict(culprit) == VERDICT_TLE ? RESOURCE_TIME : RESOURCE_MEMORY;
  Overrun overrun = {.model = find_model(request, culprit), .growth = {.resource = resource}};
  if (!request->answers_only) {
    overrun.remedy = simplest_passing(request, culprit->test);
  }
  progress_step(1, 3);
  if (overrun.model->test->shape != NULL && !trial_stalled(&overrun.model->last, request->rules)) {
    overrun.model = measured_now(overrun.model);
    const double limit = limit_on(resource, overrun.model->rules.limits);
    const uint32_t length = overrun.model->test->length;
    overrun.growth = measure_growth(overrun.model, length, resource);
    overrun.largest_length = growth_largest_within(&overrun.growth, limit, length - 1);
    overrun.capacity = growth_capacity(&overrun.growth, limit, length - 1);
  }
  progress_step(2, 3);
  overrun.blame = find_blame(overrun.model, &overrun.growth);
  return overrun;
}

typedef struct ShrunkFailure {
  Cell *failure;
  Arena *arena; // that outlasts each try
} ShrunkFailure;

// Keeps the run if it fails as the last one did.
static bool fails_alike(void *context, const Case *test) {
  const ShrunkFailure *const shrinking = context;
  Cell *const failure = shrinking->failure;
  const Trial trial = listed_trial(failure->task, failure->program, test, failure->rules);
  if (trial.status != failure->last.status) {
    return false;
  }
  failure->last = trial_kept_in(shrinking->arena, trial);
  return true;
}

static void shrink_failure(Diagnosis *diagnosis, const Cell *culprit, double seconds) {
  diagnosis->failure = culprit;
  if (!is_worth_shrinking(&culprit->last)) {
    return;
  }
  Cell *const failure = NEW(Cell, *culprit);
  ShrunkFailure shrinking = {.failure = failure, .arena = current_arena()};
  const Shrunk shrunk = shrink((ShrinkRequest){.task = culprit->task,
                                               .test = culprit->test,
                                               .fails = fails_alike,
                                               .context = &shrinking,
                                               .seconds = seconds});
  failure->test = shrunk.test;
  diagnosis->minimal = shrunk.is_minimal;
  if (shrunk.test != culprit->test) {
    diagnosis->failure = failure;
  }
}

static void settle_verdict(Judgement *judgement) {
  judgement->culprit = culprit_of(judgement->results);
  judgement->verdict = cell_verdict(judgement->culprit);
}

static void rank_among_own(Judgement *judgement) {
  judgement->diagnosis.ladder = measure_ladder(ladder_result(judgement->results));
  Cell *const slowest = slowest_of(judgement->results);
  slowest->quota = LARGER(slowest->quota, SLOWEST_TEST_RUNS);
  sample(judgement->results, (Plan){0}); // those runs may have opened the question again
  settle_verdict(judgement);
}

// An input is worth saving if its numbers, and not its size, are the cause; or for its dialogue.
static bool is_worth_saving(const Cell *overrun) {
  const Group group = overrun->test->group;
  return group == GROUP_EDGE || group == GROUP_RANDOM || record_failed(&overrun->record) ||
         overrun->test->referee != NULL;
}

static void diagnose(Judgement *judgement) {
  const JudgeRequest *const request = &judgement->request;
  Diagnosis *const diagnosis = &judgement->diagnosis;
  progress_stage("explaining the verdict");
  if (judgement->verdict <= VERDICT_BORDERLINE && !request->answers_only) {
    rank_among_own(judgement);
  }
  const Cell *const culprit = judgement->culprit;
  find_channels(diagnosis, request->task, judgement->results);
  if (judgement->verdict >= VERDICT_WA) {
    shrink_failure(diagnosis, culprit, request->shrink_seconds);
    diagnosis->hints = hints_on_failure(request, diagnosis->failure);
  } else if (judgement->verdict >= VERDICT_TLE) {
    diagnosis->overrun = explain_overrun(request, culprit);
    diagnosis->failure = is_worth_saving(culprit) ? culprit : NULL;
    diagnosis->hints = hints_on_failure(request, culprit);
  }
}

Judgement judge(JudgeRequest request) {
  Judgement judgement = {.request = request};
  if (request.program->build.error != NULL) {
    judgement.verdict = VERDICT_CE;
    judgement.diagnosis.hints = hints_on_build(request.program);
    return judgement;
  }
  progress_stage("running the tests");
  judgement.results = run_suite(request.task, request.program, request.tests, request.rules,
                                request.answers_only ? &(Expectation){0} : NULL);
  if (has_error(request.task->error)) {
    return judgement;
  }
  settle_verdict(&judgement);
  if (!recall_diagnosis(&judgement)) {
    diagnose(&judgement);
    keep_diagnosis(&judgement);
  }
  const Cell *const failure = judgement.diagnosis.failure;
  if (failure != NULL && failure->test->referee != NULL) {
    judgement.interaction = record_interaction(failure);
  }
  judgement.notes = words_joined(request.task->outline.notes, request.notes);
  APPEND_ALL(judgement.notes, remarks_on(request.program, judgement.results));
  progress_clear();
  return judgement;
}
