// What happens to an input that is worth keeping: it is saved, and gets an answer if one is sure.
#include "hunt/parts.h"

// For the answer to a find, the reference may take this many times the limit.
static const double PATIENCE = 10;

Case *keep_case(const Case *test, const char *name) {
  Case *const kept = NEW(Case, *test);
  kept->name = name;
  kept->path = scratch_path("find.in");
  kept->answer = scratch_path("find.ans");
  copy_file(test->path, kept->path);
  copy_file(test->answer, kept->answer);
  return kept;
}

static const char *answer_beside(const char *input) {
  return format("%.*s.ans", (int)(extension_of(input) - input), input);
}

// An earlier hunt's finds stay.
static const char *unused_name(const char *folder, const Program *program) {
  const Words steps = split(program->name, "/");
  const char *const stem = stem_of(steps.count > 0 ? steps.items[steps.count - 1] : "solution");
  for (uint32_t number = 1;; number++) {
    const char *const name = format("%s-%u.in", stem, number);
    const char *const path = path_join(folder, name);
    if (!path_exists(path) && !path_exists(answer_beside(path))) {
      return name;
    }
  }
}

const char *save_input(Hunt *hunt, const Case *test, const Program *program, const char *earlier) {
  const char *const folder = hunt->request.folder;
  const char *const path = save_copy(
      test->path, folder, earlier != NULL ? basename_of(earlier) : unused_name(folder, program));
  hunt->cannot_save |= path == NULL;
  return path;
}

void save_answer(Hunt *hunt, const char *answer, const char *input) {
  const char *const name = basename_of(answer_beside(input));
  hunt->cannot_save |= save_copy(answer, hunt->request.folder, name) == NULL;
}

void save_find(Hunt *hunt, HuntResult *result) {
  result->saved = save_input(hunt, result->worst->test, result->program, result->saved);
}

void withdraw_find(HuntResult *result) {
  if (result->saved != NULL) {
    remove_tree(result->saved);
  }
  if (result->saved != NULL && result->answerers.count > 0) {
    remove_tree(answer_beside(result->saved));
  }
  result->saved = NULL;
  result->answerers = (Words){0};
}

// For where nobody answers within the limits.
static void answer_patiently(Hunt *hunt, const Panel *panel, HuntResult *result) {
  const Task *const task = panel->task;
  const Program *const reference = task->reference;
  Rules rules = rules_on(task, result->worst->test);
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
  const Subject *const failure = result->worst;
  if (failure->last.flooded || failure->last.stop != STOP_NONE) {
    return;
  }
  const bool was_answered = failure->test->checker != NULL;
  const HuntFault fault = {.inputs = inputs,
                           .program = result->program,
                           .rival = was_answered ? rival_of(inputs->panel, result->program) : NULL,
                           .status = failure->last.status};
  Case *const test = NEW(Case, *shrink_fault(fault, failure->test, candidate));
  test->checker = NULL;
  const Subject *const run = confirm_verdict(inputs->task, result->program, test);
  if (run != NULL && subject_verdict(run) == result->verdict) {
    result->worst = run;
    result->how = test->name;
  }
}
