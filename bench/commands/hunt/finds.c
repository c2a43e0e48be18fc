// What happens to a find once it is saved: a crash is shrunk, and each gets an answer if one is
// sure.
#include "commands/hunt/parts.h"
#include "measure/shrink.h"

// For the answer to a find, the reference may take this many times the limit.
static const double PATIENCE = 10;

// For where nobody answers within the limits.
static void answer_patiently(Hunt *hunt, const Panel *panel, HuntResult *result) {
  const Task *const task = panel->task;
  const Program *const reference = task->reference;
  Rules rules = rules_on(task, reference, result->worst->test);
  rules.stop_ms = PATIENCE * rules.limits.cpu_ms;
  Case test = *result->worst->test;
  test.answer = panel->other_output;
  if (reference != NULL && program_available(reference) && !is_discredited(panel, reference) &&
      answer_by(task, reference, &test, rules) == ANSWER_GIVEN &&
      ask_checker(panel, &test, test.answer, test.answer).accepts) {
    save_answer(hunt, test.answer, result->saved);
    result->answerers = WORDS(reference->name);
  }
}

void answer_find(Hunt *hunt, Inputs *inputs, HuntResult *result) {
  Panel *const panel = inputs->panel;
  if (result->saved == NULL || result->dispute != NULL || !panel->takes_outputs) {
    return;
  }
  progress_stage("asking the accepted solutions for the find's answer");
  const Program *const hunted = result->verdict <= VERDICT_BORDERLINE ? result->program : NULL;
  Poll *const poll = hold_poll(panel, result->worst->test, hunted, result->program);
  if (hunted == NULL) {
    add_failure(panel, poll, result->worst);
  }
  result->opinions = poll;
  // A witness that has lost a dispute over this answer is no longer there to object.
  result->answer_in_doubt = (poll->votes.count > 0 && !poll->is_sure) || has_open_dispute(hunt);
  if (!result->answer_in_doubt && poll->votes.count == 0) {
    answer_patiently(hunt, panel, result);
  } else if (!result->answer_in_doubt) {
    save_answer(hunt, poll->leader->output, result->saved);
    result->answerers = names_in_camp(poll, poll->leader);
  }
  settle_poll(hunt, inputs, poll, hunted, NULL);
}

void shrink_crash(Inputs *inputs, HuntResult *result, const CandidateInput *candidate) {
  const Cell *const failure = result->worst;
  if (!is_worth_shrinking(&failure->last)) {
    return;
  }
  const bool was_answered = failure->test->checker != NULL;
  const HuntFault fault = {.inputs = inputs,
                           .program = result->program,
                           .rival = was_answered ? rival_of(inputs->panel, result->program) : NULL,
                           .status = failure->last.status};
  Case *const test = NEW(Case, *shrink_fault(fault, failure->test, candidate));
  test->checker = NULL;
  const Cell *const run = confirm_verdict(inputs->task, result->program, test);
  if (run != NULL && cell_verdict(run) == result->verdict) {
    result->worst = run;
    result->how = test->name;
  }
}
