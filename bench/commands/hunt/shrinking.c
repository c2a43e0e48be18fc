// What a smaller input of a hunt must still show, and how one is made from the same edits.
#include "commands/hunt/parts.h"
#include "measure/shrink.h"

static const double SIMPLIFYING_SECONDS = 2;
static const double SHRINK_SECONDS = 8;

typedef struct Shrinking {
  HuntFault fault;
  CandidateInput candidate;
} Shrinking;

// The test's own answer is not used, since the reference may be the one at fault.
static bool shows_fault(void *context, const Case *given) {
  const HuntFault *const fault = &((const Shrinking *)context)->fault;
  const Panel *const panel = fault->inputs->panel;
  const Task *const task = panel->task;
  const Rules rules = rules_on(task, fault->program, given);
  Case test = *given;
  test.answer = fault->inputs->answer;
  test.checker = fault->rival != NULL ? panel->checker : NULL;
  if (fault->rival != NULL &&
      answer_by(task, fault->rival->program, &test, rules_on(task, fault->rival->program, given)) !=
          ANSWER_GIVEN) {
    return false;
  }
  const Trial trial = trial_run(task, fault->program, &test, rules);
  const bool checker_failed = take_error(task);
  return fault->fails_checker ? checker_failed : !checker_failed && trial.status == fault->status;
}

// In files of its own; or NULL if it is not valid.
static const Case *make_case(const HuntFault *fault, const CandidateInput *candidate) {
  Inputs *const inputs = fault->inputs;
  const Case test = candidate_case(inputs, candidate->base != NULL ? candidate->base->test : NULL);
  if (!write_candidate(inputs, candidate) || !is_valid(inputs, &test, digest_file(0, test.path))) {
    return NULL;
  }
  Case *const kept = keep_case(&test, describe_candidate(candidate));
  kept->checker = fault->rival != NULL ? inputs->panel->checker : NULL;
  return kept;
}

static const Case *remake(void *context, uint32_t most) {
  const Shrinking *const shrinking = context;
  const HuntFault *const fault = &shrinking->fault;
  const CandidateInput smaller = smaller_candidate(fault->inputs->task, shrinking->candidate, most);
  return smaller.shape != NULL || smaller.base != NULL ? make_case(fault, &smaller) : NULL;
}

static CandidateInput without_edit(CandidateInput candidate, size_t index) {
  const Edits edits = candidate.edits;
  candidate.edits = (Edits){0};
  for (size_t i = 0; i < edits.count; i++) {
    if (i != index) {
      APPEND(candidate.edits, edits.items[i]);
    }
  }
  return candidate;
}

// Fewer edits are easier to understand. Gives the input that those left make.
static const Case *drop_edits(Shrinking *shrinking, const Case *test) {
  const double deadline = seconds_now() + SIMPLIFYING_SECONDS;
  for (size_t i = shrinking->candidate.edits.count; i-- > 0 && seconds_now() < deadline;) {
    const CandidateInput simpler = without_edit(shrinking->candidate, i);
    const Case *const other = make_case(&shrinking->fault, &simpler);
    if (other != NULL && shows_fault(shrinking, other)) {
      shrinking->candidate = simpler;
      test = other;
    }
  }
  return test;
}

const Case *shrink_fault(HuntFault fault, const Case *test, const CandidateInput *candidate) {
  const Task *const task = fault.inputs->task;
  progress_stage(format("shrinking the input on which %s fails", fault.program->name));
  Shrinking shrinking = {.fault = fault};
  if (candidate != NULL) {
    shrinking.candidate = *candidate;
    test = drop_edits(&shrinking, test);
  }
  Case start = *test;
  start.checker = fault.rival != NULL ? fault.inputs->panel->checker : NULL;
  const Shrunk shrunk = shrink((ShrinkRequest){.task = task,
                                               .test = &start,
                                               .fails = shows_fault,
                                               .remake = candidate != NULL ? remake : NULL,
                                               .context = &shrinking,
                                               .seconds = SHRINK_SECONDS});
  const Case *const origin = shrunk.origin == &start ? test : shrunk.origin;
  // A generator may have made it, and that knows nothing of groups.
  Case smaller = *shrunk.test;
  smaller.validator_arguments = test->validator_arguments;
  smaller.subtask = test->subtask;
  if (take_error(task) || shrunk.test == shrunk.origin ||
      !is_valid(fault.inputs, &smaller, digest_file(0, smaller.path))) {
    return origin;
  }
  Case *const kept = keep_case(&smaller, format("%s; then made smaller", origin->name));
  kept->answered_by = NULL;
  return kept;
}
