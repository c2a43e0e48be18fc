// The solution that gives the answers which a package lacks.
#include <string.h>
#include <strings.h>

#include "load/package/contents.h"
#include "model/identity.h"
#include "model/probe.h"
#include "model/run_folder.h"
#include "process/store.h"

enum { VETTING_TESTS = 30, CLAIM_UNFILED = 1, CLAIM_BY_NAME, CLAIM_ACCEPTED };

// Of a kernel, only the digest is kept.
static const char *run_reference_kernel(const Contents *contents, const Program *reference,
                                        Case *test, double most_ms) {
  Case unanswered = *test;
  unanswered.answer = NULL;
  const Case *const call = one_call_on(&contents->task, PART_KERNEL, &unanswered, 0);
  Command command = run_command(&contents->task, reference, call, true);
  test->answer = command.output = scratch_path("answer");
  const Completion completion = run_helper_within(&command, most_ms);
  remove_tree(command.folder);
  const RunnerReply reply = take_reply(command.output, call);
  if (reply.fault != NULL || !succeeded(&completion)) {
    return reply.fault != NULL ? reply.fault : describe_ending(&completion);
  }
  return reply.answers > 0 ? NULL : "ended the program, and did not return";
}

// Gives how it failed, or NULL. Its output is then in `output`.
static const char *run_one_pass(const Task *task, const Program *reference, const Case *pass,
                                double most_ms, Opinion *opinion, const char *output) {
  Command command = run_command(task, reference, pass, true);
  command.output = output;
  const Dialogue dialogue = run_pass(pass, &command, helper_limits(most_ms), NULL);
  remove_tree(command.folder);
  if (!succeeded(&dialogue.run.completion)) {
    return dialogue.deadlock != DEADLOCK_NONE ? describe_deadlock(dialogue.deadlock)
                                              : describe_ending(&dialogue.run.completion);
  }
  *opinion = rule_on_pass(pass, &dialogue, output, task->error);
  return opinion->message;
}

// The test has no answer yet, so only the interactor can refuse it.
static const char *run_all_passes(const Task *task, const Program *reference, Case *test,
                                  double most_ms) {
  const char *const output = scratch_path("answer");
  Case unchecked = *test;
  unchecked.checker = NULL;
  const Case *pass = first_pass(&unchecked);
  Opinion opinion = {0};
  const char *failure;
  while ((failure = run_one_pass(task, reference, pass, most_ms, &opinion, output)) == NULL &&
         opinion.next_input != NULL) {
    pass = next_pass(pass, opinion.next_input);
  }
  end_passes(pass);
  test->answer = clean_copy(output);
  return failure;
}

const char *run_reference(const Contents *contents, const Program *reference, Case *test,
                          double most_ms) {
  if (test->referee != NULL) {
    return run_all_passes(&contents->task, reference, test, most_ms);
  }
  if (is_own_kernel(reference)) {
    return run_reference_kernel(contents, reference, test, most_ms);
  }
  Command command = run_command(&contents->task, reference, test, true);
  command.output = scratch_path("answer");
  const Completion completion = run_helper_within(&command, most_ms);
  const char *const name = run_folder_output(&contents->task, test, &command, &(Words){0});
  if (name != NULL) {
    move_file(path_join(command.folder, name), command.output);
  }
  remove_tree(command.folder);
  test->answer = clean_copy(command.output);
  return succeeded(&completion) ? NULL : describe_ending(&completion);
}

// The higher, the better it serves; 0 if it cannot.
static uint32_t claim_of(const Program *program) {
  const Expectation expected = program->impl.expected;
  if (program->impl.skipped != NULL) {
    return 0;
  }
  if (must_pass(expected)) {
    return CLAIM_ACCEPTED;
  }
  if (expected.name != NULL) {
    return 0;
  }
  const Words starts = WORDS("sol", "main", "ref", "model", "correct");
  const bool named_so = ANY(start, starts, strncasecmp(program->name, start, strlen(start)) == 0);
  return named_so ? CLAIM_BY_NAME : CLAIM_UNFILED;
}

static void add_claimants(Programs *found, const Contents *contents, uint32_t claim,
                          const Program *suspect) {
  if (contents->task.library != NULL) { // a library's tests do not vouch for each other
    return;
  }
  FOR_EVERY(own, contents->task.programs) {
    if (claim_of(own) == claim && (suspect == NULL || !same_program(own, suspect))) {
      APPEND(*found, own);
    }
  }
}

// Best first. One that is not filed vouches for itself only if there is no other.
static Programs candidates_of(const Contents *contents, const Program *suspect) {
  Programs found = {0};
  if (contents->named_reference != NULL) {
    APPEND(found, contents->named_reference);
    return found;
  }
  if (contents->main_solution != NULL && claim_of(contents->main_solution) != 0) {
    APPEND(found, contents->main_solution);
  }
  add_claimants(&found, contents, CLAIM_ACCEPTED, NULL);
  add_claimants(&found, contents, CLAIM_BY_NAME, suspect);
  add_claimants(&found, contents, CLAIM_UNFILED, suspect);
  for (uint32_t claim = CLAIM_BY_NAME; claim >= CLAIM_UNFILED && found.count == 0; claim--) {
    add_claimants(&found, contents, claim, NULL);
  }
  return found;
}

void choose_reference(Contents *contents) {
  const Programs candidates = candidates_of(contents, NULL);
  contents->task.reference = candidates.count > 0 ? candidates.items[0] : NULL;
  FOR_EACH(spec, contents->specs) {
    const bool may_get_one = spec->stem != NULL || spec->solution != NULL;
    if (spec->test.answer == NULL && !may_get_one && contents->task.reference == NULL &&
        needs_answers(contents)) {
      set_error(
          contents->task.error,
          "%s: the test %s has no answer, and there is no reference solution to give one: add its "
          ".ans file, or an accepted solution that runs here",
          contents->shown, spec->test.name);
    }
  }
}

static bool passes(const Contents *contents, const Program *candidate, const Case *test) {
  Case run = *test;
  return run_reference(contents, candidate, &run, HELPER_MS) == NULL &&
         test->checker(test, run.answer, contents->task.error).verdict == VERDICT_AC;
}

// Only a pass is remembered, since a failure may have been the machine's.
static bool has_passed(const Contents *contents, const Program *candidate, const Case *test) {
  const Task *const task = &contents->task;
  if (task->screening != SCREEN_OR_RECALL) {
    return passes(contents, candidate, test);
  }
  const StoreKey key = {.table = digest_program(digest_text(0, "vetting"), candidate),
                        .entry = digest_check(digest_input(0, task, test), task, test)};
  if (store_recall(key).bytes != NULL) {
    return true;
  }
  dependencies_begin();
  const bool passed = passes(contents, candidate, test);
  const Dependencies dependencies = dependencies_end();
  if (passed && !has_error(task->error)) {
    store_keep(key, (Stored){.bytes = "", .dependencies = dependencies});
  }
  return passed;
}

// Among the first tests that came with an answer. NULL if it passes them.
static const char *first_failure(const Contents *contents, const Program *candidate) {
  size_t tried = 0;
  Error *const error = contents->task.error;
  build_program(&contents->task, candidate);
  FOR_EACH(spec, contents->specs) {
    if (!program_available(candidate) || spec->test.answer == NULL || spec->generator != NULL ||
        ++tried > VETTING_TESTS || has_error(error) || !check_readable(spec->test.path, error) ||
        !check_readable(spec->test.answer, error)) {
      continue;
    }
    Case test = spec->test;
    test.path = clean_copy(absolute_path(test.path));
    test.answer = clean_copy(absolute_path(test.answer));
    if (!has_passed(contents, candidate, &test)) {
      return format("fails the test %s", test.name);
    }
  }
  return program_available(candidate) ? NULL : "does not build";
}

void vet_reference(Contents *contents, const Program *suspect) {
  const bool needed = contents->task.outline.shapes.count > 0 ||
                      ANY(spec, contents->specs, spec.test.answer == NULL);
  const Programs candidates = candidates_of(contents, suspect);
  const Task *const authority = contents->task.authority;
  if (!needed || !needs_answers(contents) || candidates.count == 0 ||
      contents->task.outline.of_kernels || (authority != NULL && authority->reference != NULL)) {
    return;
  }
  const char *doubt = NULL;
  contents->task.reference = candidates.items[0];
  FOR_EVERY(candidate, candidates) {
    const char *const failure = first_failure(contents, candidate);
    if (failure == NULL) {
      contents->task.reference = candidate;
      doubt = contents->named_reference != NULL || must_pass(candidate->impl.expected)
                  ? NULL
                  : "is not marked as accepted, nor named as 'reference' in headroom.yaml";
      break;
    }
    doubt = doubt != NULL ? doubt : failure;
  }
  if (doubt != NULL) {
    APPEND(contents->task.outline.notes,
           format("Missing answers come from %s, which %s. They may be wrong.",
                  contents->task.reference->name, doubt));
  }
}
