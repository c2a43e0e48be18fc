// Interactors and passes, by the conventions of ICPC and testlib.
#include "load/package/checker.h"

// With each pass's number, so that none replaces the input of the one before.
static const char *keep_as_next_input(const Case *pass, const char *path) {
  const char *const kept = path_join(pass->referee_folder, format("pass-%u.in", pass->pass + 1));
  copy_file(path, kept);
  return kept;
}

// Of several output validators, only one can talk or ask for a pass.
static CheckerRun icpc_run(const Case *pass) {
  CustomChecker *const custom = NEW(CustomChecker, *(const CustomChecker *)pass->criteria);
  custom->interacts = is_interactive(pass);
  return (CheckerRun){.custom = custom,
                      .program = custom->programs.items[0],
                      .test = pass,
                      .folder = pass->referee_folder};
}

static bool icpc_accepts(const Completion *completion) {
  return completion->signal == 0 && completion->status == ICPC_ACCEPTED;
}

static Interactor icpc_interactor(const Case *pass) {
  return (Interactor){.command = checker_command(icpc_run(pass), NULL),
                      .limits = helper_limits(HELPER_MS),
                      .accepts = icpc_accepts};
}

static Opinion rule_as_icpc(const Case *pass, const Completion *interactor, const char *output,
                            Error *error) {
  const CheckerRun run = icpc_run(pass);
  const uint32_t most = pass->referee->most_passes;
  Opinion opinion =
      opinion_of(run, interactor != NULL ? *interactor : run_checker(run, output), error);
  const char *const request = path_join(feedback_folder(run.folder), NEXT_PASS_FILE);
  if (!is_file(request) || has_error(error)) {
    return opinion;
  }
  if (opinion.verdict != VERDICT_AC || pass->pass >= most) {
    set_error(error, "%s: %s failed on %s: it wrote " NEXT_PASS_FILE " in pass %u, %s",
              run.custom->problem, run.program->name, pass->name, pass->pass,
              opinion.verdict != VERDICT_AC ? "but did not accept that pass"
              : most == 1                   ? "but the problem is not multi-pass"
                                            : "which is the last that the problem allows");
    return opinion;
  }
  opinion.next_input = keep_as_next_input(pass, request);
  remove_tree(request);
  return opinion;
}

void set_icpc_referee(Contents *contents, bool is_interactive, uint32_t most_passes) {
  contents->task.referee = NEW(Referee, {.most_passes = most_passes,
                                         .interactive_passes = is_interactive ? most_passes : 0,
                                         .problem = contents->shown,
                                         .interactor_for = icpc_interactor,
                                         .rule = rule_as_icpc});
}

static CheckerRun testlib_run(const Case *pass) {
  const Referee *const referee = pass->referee;
  return (CheckerRun){.custom = NEW(CustomChecker, {.problem = referee->problem,
                                                    .convention = CONVENTION_TESTLIB,
                                                    .interacts = true}),
                      .program = referee->interactor,
                      .test = pass,
                      .folder = path_join(pass->referee_folder, format("%u", pass->pass))};
}

// One that gives points has not refused.
static bool testlib_accepts(const Completion *completion) {
  return succeeded(completion) || completion->status == TESTLIB_POINTS;
}

static Interactor testlib_interactor(const Case *pass) {
  return (Interactor){.command = checker_command(testlib_run(pass), NULL),
                      .limits = helper_limits(HELPER_MS),
                      .accepts = testlib_accepts};
}

// The checker gets the test's own input, and what the last pass left.
static Opinion rule_as_testlib(const Case *pass, const Completion *interactor, const char *output,
                               Error *error) {
  Opinion opinion = {0};
  if (interactor != NULL) {
    const CheckerRun run = testlib_run(pass);
    opinion = opinion_of(run, *interactor, error);
    if (is_file(file_to_write(run))) {
      copy_file(file_to_write(run), output);
    }
  }
  if (opinion.verdict != VERDICT_AC) {
    return opinion;
  }
  if (pass->pass < pass->referee->most_passes) {
    opinion.next_input = keep_as_next_input(pass, output);
    return opinion;
  }
  const Case *const test = pass->whole_test;
  const bool is_checked = test->checker != NULL && test->answer != NULL &&
                          (interactor == NULL || test->checker != check_tokens);
  return is_checked ? test->checker(test, output, error) : opinion;
}

void set_testlib_referee(Contents *contents, const Program *interactor, uint32_t interactive_passes,
                         uint32_t passes) {
  contents->task.referee = NEW(Referee, {.most_passes = passes,
                                         .interactive_passes = interactive_passes,
                                         .interactor = interactor,
                                         .problem = contents->shown,
                                         .interactor_for = testlib_interactor,
                                         .rule = rule_as_testlib});
}

uint32_t setting_passes(const Setting *setting, uint32_t otherwise) {
  enum { MOST_PASSES = 1000 };
  const double passes = setting_number(setting, 1, otherwise);
  if (passes > MOST_PASSES || passes != (uint32_t)passes) {
    refuse_setting(setting, "%s is '%s', expected a whole number from 1 to %s", setting->key,
                   setting->text, show_count(MOST_PASSES));
    return otherwise;
  }
  return (uint32_t)passes;
}

bool has_icpc_checker(const Contents *contents) {
  return contents->checker == check_by_program &&
         ((const CustomChecker *)contents->criteria)->convention == CONVENTION_ICPC;
}

void finish_referee(Contents *contents) {
  Task *const task = &contents->task;
  if (task->referee == NULL) {
    return;
  }
  Referee *const referee = NEW(Referee, *task->referee);
  referee->decides_alone =
      referee->rule == rule_as_icpc ||
      (contents->checkers.count == 0 && referee->interactive_passes == referee->most_passes);
  task->referee = referee;
  if (referee->rule == rule_as_icpc && !has_icpc_checker(contents)) {
    set_error(task->error, "%s: the problem is %s, but has no output validator to judge it",
              contents->shown, describe_referee(referee));
  }
  task->outline.summary = format("%s (%s)", task->outline.summary, describe_referee(referee));
  FOR_EACH(spec, contents->specs) {
    spec->test.referee = referee;
  }
}

bool needs_answers(const Contents *contents) {
  return contents->task.referee == NULL || !contents->task.referee->decides_alone;
}

const char *empty_answer(void) {
  const char *const path = scratch_path("answer");
  write_file(path, "");
  return path;
}
