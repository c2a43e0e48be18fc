// What happens to an input that is worth keeping: it is shrunk, shown to others, and saved.
#include <string.h>

#include "hunt/parts.h"
#include "measure/shrink.h"

static const double SHRINK_SECONDS = 5;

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

static Programs other_accepted(const Task *task, const Program *program) {
  return FILTER(Programs, other, task->programs,
                must_pass(other->impl.expected) && program_available(other) &&
                    other != task->reference && !same_program(other, program));
}

// Where the reference is too slow on it, another accepted solution may not be.
static bool find_answer(const Task *task, const Subject *subject) {
  Case test = *subject->test;
  const bool reference_failed =
      subject->program == task->reference && subject_verdict(subject) >= VERDICT_TLE;
  if (test.checker != NULL || (!reference_failed && ask_reference(task, &test) == ANSWER_GIVEN)) {
    return true;
  }
  Rules patient = subject->rules;
  patient.stop_ms = PATIENCE * patient.limits.cpu_ms;
  return ANY(other, other_accepted(task, subject->program),
             answer_by(task, other, &test, subject->rules) == ANSWER_GIVEN) ||
         (task->reference != NULL &&
          answer_by(task, task->reference, &test, patient) == ANSWER_GIVEN);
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

void save_find(const Hunt *hunt, HuntResult *result) {
  const char *const folder = hunt->request.folder;
  const Case *const test = result->worst->test;
  const char *const name =
      result->saved != NULL ? basename_of(result->saved) : unused_name(folder, result->program);
  remove_tree(path_join(folder, answer_beside(name)));
  result->lacks_answer = true;
  result->saved = save_copy(test->path, folder, name);
  if (result->saved == NULL) {
    set_error(hunt->request.task->error, "cannot write to %s", folder);
    return;
  }
  if (find_answer(hunt->request.task, result->worst)) {
    save_copy(test->answer, folder, answer_beside(name));
    result->lacks_answer = false;
  }
}

void withdraw_find(HuntResult *result) {
  if (result->saved != NULL) {
    remove_tree(result->saved);
    remove_tree(answer_beside(result->saved));
  }
  result->saved = NULL;
}

// If the solution fails on it as before, it becomes the find.
static bool replaces_find(Inputs *inputs, HuntResult *result, const CandidateInput *candidate) {
  const Task *const task = inputs->task;
  Case *const test =
      NEW(Case, candidate_case(inputs, candidate->base != NULL ? candidate->base->test : NULL));
  test->checker = result->program != task->reference ? test->checker : NULL;
  if (!write_candidate(inputs, candidate) || !is_valid(inputs, test, digest_file(0, test->path)) ||
      (result->program != task->reference && ask_reference(task, test) != ANSWER_GIVEN)) {
    return false;
  }
  Subject *const run = confirm_verdict(task, result->program, test);
  if (run == NULL || subject_verdict(run) != result->verdict) {
    return false;
  }
  result->how = describe_candidate(candidate);
  run->test = keep_case(test, result->how);
  result->worst = run;
  return true;
}

// Fewer edits are easier to understand, and a smaller input is quicker to cut down.
static void simplify_find(Inputs *inputs, HuntResult *result, CandidateInput candidate) {
  const double deadline = seconds_now() + SHRINK_SECONDS;
  for (size_t i = candidate.edits.count; i-- > 0 && seconds_now() < deadline;) {
    CandidateInput simpler = candidate;
    simpler.edits = MAP(Edits, edit, candidate.edits, edit);
    memmove(simpler.edits.items + i, simpler.edits.items + i + 1,
            (--simpler.edits.count - i) * sizeof(Edit));
    candidate = replaces_find(inputs, result, &simpler) ? simpler : candidate;
  }
  for (uint32_t most = 1; seconds_now() < deadline; most += 1 + most / 2) {
    const CandidateInput smaller = smaller_candidate(inputs->task, candidate, most);
    if ((smaller.shape == NULL && smaller.base == NULL) ||
        replaces_find(inputs, result, &smaller)) {
      return;
    }
  }
}

// Another solution agrees if it is rejected too, and would pass if this output were the answer.
static void ask_other_solutions(const Task *task, HuntResult *result) {
  const Subject *const failure = result->worst;
  Case theirs = *failure->test;
  theirs.answer = scratch_path("disputed.ans");
  const bool printed = answer_by(task, failure->program, &theirs, failure->rules) == ANSWER_GIVEN;
  FOR_EVERY(other, printed ? other_accepted(task, failure->program) : (Programs){0}) {
    if (trial_run(task, other, failure->test, failure->rules).status == STATUS_WRONG) {
      const bool agrees =
          check_tokens(&(Case){.answer = theirs.answer}, trial_output(), task->error).verdict ==
              VERDICT_AC ||
          trial_run(task, other, &theirs, failure->rules).status == STATUS_OK;
      Words *const names = agrees ? &result->agreeing : &result->also_wrong;
      APPEND(*names, other->name);
    }
    take_error(task); // a checker may refuse a wrong answer as the jury's
  }
}

void examine_failure(Inputs *inputs, HuntResult *result, CandidateInput candidate) {
  const Task *const task = inputs->task;
  progress_stage(format("shrinking the input that breaks %s", result->program->name));
  simplify_find(inputs, result, candidate);
  const Subject *const shrunk = shrink_failure(result->worst, seconds_now() + SHRINK_SECONDS);
  if (!take_error(task) && shrunk != NULL && shrunk->test != result->worst->test &&
      is_valid(inputs, shrunk->test, digest_file(0, shrunk->test->path))) {
    const Subject *const run = confirm_verdict(task, result->program, shrunk->test);
    if (run != NULL && subject_verdict(run) == result->verdict) {
      result->worst = run;
      result->how = format("%s; then made smaller", result->how);
    }
  }
  if (result->verdict == VERDICT_WA) {
    ask_other_solutions(task, result);
  }
}
