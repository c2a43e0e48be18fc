#include "model/referee.h"

const char *describe_referee(const Referee *referee) {
  if (referee->interactive_passes == 0) {
    return "multi-pass";
  }
  return referee->most_passes > 1 ? "interactive and multi-pass" : "interactive";
}

const Case *first_pass(const Case *test) {
  if (test->referee == NULL || test->pass > 0) {
    return test;
  }
  Case *const pass = NEW(Case, *test);
  pass->pass = 1;
  pass->whole_test = test;
  pass->referee_folder = scratch_path("referee");
  make_folders(pass->referee_folder);
  return pass;
}

const Case *next_pass(const Case *pass, const char *input) {
  Case *const next = NEW(Case, *pass);
  next->pass++;
  next->path = input;
  return next;
}

void end_passes(const Case *pass) {
  if (pass->pass > 0) {
    remove_tree(pass->referee_folder);
  }
}

static Dialogue run_on_files(const Case *pass, const Command *command, RunLimits limits,
                             Transcript *transcript) {
  const Dialogue dialogue = {.run = run_measured(command, limits)};
  if (transcript != NULL) {
    transcript_add_file(transcript, TO_SOLUTION, pass->path);
    transcript_add_file(transcript, FROM_SOLUTION, command->output);
  }
  return dialogue;
}

Dialogue run_pass(const Case *pass, const Command *command, RunLimits limits,
                  Transcript *transcript) {
  if (transcript != NULL) {
    transcript_begin_pass(transcript, pass->pass);
  }
  if (!is_interactive(pass)) {
    return run_on_files(pass, command, limits, transcript);
  }
  write_file(command->output, "");
  const Interactor interactor = pass->referee->interactor_for(pass);
  Dialogue dialogue = run_dialogue(command, limits, &interactor, transcript);
  if (dialogue.end == DIALOGUE_REFUSED) { // what it did after that does not count
    dialogue.run.completion = (Completion){.start_error = dialogue.run.completion.start_error,
                                           .out = "",
                                           .err = dialogue.run.completion.err};
    dialogue.run.stop = STOP_NONE;
    dialogue.deadlock = DEADLOCK_NONE;
  }
  return dialogue;
}

Opinion rule_on_pass(const Case *pass, const Dialogue *dialogue, const char *output, Error *error) {
  if (pass->pass == 0) {
    return pass->checker != NULL ? pass->checker(pass, output, error) : (Opinion){0};
  }
  return pass->referee->rule(
      pass, dialogue->end != DIALOGUE_NONE ? &dialogue->interactor.completion : NULL, output,
      error);
}

const char *describe_deadlock(Deadlock deadlock) {
  switch (deadlock) {
  case DEADLOCK_READING:
    return "waited for input while the interactor waited too; it may not have flushed its output";
  case DEADLOCK_WRITING:
    return "waited to write while the interactor did too; it may not be reading its input";
  default:
    return "was still talking to the interactor long after the time limit";
  }
}
