// Makes the input of a wrong answer or a crash as small as it will go.
#include <string.h>

#include "commands/hunt/parts.h"

static const double SHRINK_SECONDS = 5;

// The test's own answer is not used, since the reference may be the one at fault.
static bool shows_fault(void *context, const Case *given) {
  const HuntFault *const fault = context;
  const Panel *const panel = fault->inputs->panel;
  const Task *const task = panel->task;
  const Rules rules = rules_on(task, given);
  Case test = *given;
  test.answer = fault->inputs->answer;
  test.checker = fault->rival != NULL ? panel->checker : NULL;
  if (fault->rival != NULL &&
      answer_by(task, fault->rival->program, &test, rules) != ANSWER_GIVEN) {
    return false;
  }
  const Trial trial = trial_run(task, fault->program, &test, rules);
  const bool checker_failed = take_error(task);
  return fault->fails_checker ? checker_failed : !checker_failed && trial.status == fault->status;
}

// If the fault shows on it, it takes the place of `*smallest`.
static bool try_candidate(HuntFault *fault, const CandidateInput *candidate,
                          const Case **smallest) {
  Inputs *const inputs = fault->inputs;
  const Case test = candidate_case(inputs, candidate->base != NULL ? candidate->base->test : NULL);
  if (!write_candidate(inputs, candidate) || !is_valid(inputs, &test, digest_file(0, test.path)) ||
      !shows_fault(fault, &test)) {
    return false;
  }
  *smallest = keep_case(&test, describe_candidate(candidate));
  return true;
}

// Fewer edits are easier to understand, and a smaller input is quicker to cut down.
static const Case *simplified(HuntFault *fault, const Case *test, CandidateInput candidate) {
  const double deadline = seconds_now() + SHRINK_SECONDS;
  for (size_t i = candidate.edits.count; i-- > 0 && seconds_now() < deadline;) {
    CandidateInput simpler = candidate;
    simpler.edits = MAP(Edits, edit, candidate.edits, edit);
    memmove(simpler.edits.items + i, simpler.edits.items + i + 1,
            (--simpler.edits.count - i) * sizeof(Edit));
    candidate = try_candidate(fault, &simpler, &test) ? simpler : candidate;
  }
  for (uint32_t most = 1; seconds_now() < deadline; most += 1 + most / 2) {
    const CandidateInput smaller = smaller_candidate(fault->inputs->task, candidate, most);
    if ((smaller.shape == NULL && smaller.base == NULL) || try_candidate(fault, &smaller, &test)) {
      break;
    }
  }
  return test;
}

const Case *shrink_fault(HuntFault fault, const Case *test, const CandidateInput *candidate) {
  const Task *const task = fault.inputs->task;
  progress_stage(format("shrinking the input on which %s fails", fault.program->name));
  if (candidate != NULL) {
    test = simplified(&fault, test, *candidate);
  }
  if (task->loader->shrink == NULL) {
    return test;
  }
  Case start = *test;
  start.checker = fault.rival != NULL ? fault.inputs->panel->checker : NULL;
  const Oracle oracle = {
      .fails = shows_fault, .context = &fault, .deadline = seconds_now() + SHRINK_SECONDS};
  const Case *const cut = task->loader->shrink(task, &start, oracle);
  if (take_error(task) || cut == NULL || cut == &start ||
      !is_valid(fault.inputs, cut, digest_file(0, cut->path))) {
    return test;
  }
  Case *const kept = keep_case(cut, format("%s; then made smaller", test->name));
  kept->answered_by = NULL;
  return kept;
}
