#include "judge/judge.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "commands/command.h"

static const double SHRINK_SECONDS = 3;

// Those of JUDGING_OPTIONS that were given, as words of a command.
static Words judging_arguments(const Invocation *invocation) {
  static const Option options[] = {JUDGING_OPTIONS};
  Words words = {0};
  for (const Option *option = options; option < options + COUNT_OF(options); option++) {
    if (option_given(invocation, option->name)) {
      words = WORDS_AND(words, format("--%s", option->name),
                        option_text(invocation, option->name, NULL));
    }
  }
  return words;
}

// "a/b/slow.c" gives "slow.failure.in".
static const char *failure_name(const char *solution_path) {
  const char *const name = basename(solution_path);
  const char *const dot = strrchr(name, '.');
  return format("%s.failure.in",
                dot != NULL && dot > name ? copy_text(name, (size_t)(dot - name)) : name);
}

// A folder that takes no files costs the saved input, and not the verdict.
static void save_failure(const Invocation *invocation, Judgement *judgement) {
  const char *const folder = option_text(invocation, "out", NULL);
  if (folder != NULL) {
    make_folders(folder);
  }
  if (access(folder != NULL ? folder : ".", W_OK) != 0) {
    return;
  }
  const char *const name = failure_name(judgement->hearing.program->name);
  const char *const path = folder != NULL ? path_join(folder, name) : name;
  const char *const temporary = format("%s.%d.tmp", path, (int)getpid());
  cleanup_path(temporary);
  copy_file(judgement->failure->test->path, temporary);
  move_file(temporary, path);
  judgement->saved_input = path;
  const Words command = WORDS(program_invocation_name, "judge", invocation->operands.items[0],
                              judgement->hearing.program->name, "--input", path);
  judgement->reproduce = shell_command(words_joined(command, judging_arguments(invocation)));
}

static ExitCode run_judge(const Invocation *invocation) {
  const Task *const task = require_task(invocation->operands.items[0]);
  Hearing hearing = {task, .rules = option_rules(invocation, task),
                     .shrink_seconds = option_positive(invocation, "shrink", SHRINK_SECONDS)};
  hearing.program = program_of_file(invocation->operands.items[1], option_toolchain(invocation));
  choose_tests(&hearing, option_values(invocation, "input"), option_values(invocation, "tests"));
  Judgement judgement = judge(hearing);
  if (judgement.failure != NULL) {
    save_failure(invocation, &judgement);
  }
  if (option_given(invocation, "json")) {
    print_judgement_json(&judgement);
  } else {
    print_judgement(&judgement, option_given(invocation, "verbose"));
  }
  return judgement.verdict == VERDICT_AC           ? EXIT_FINE
         : judgement.verdict == VERDICT_BORDERLINE ? EXIT_TOO_CLOSE
                                                   : EXIT_CHECK_FAILED;
}

const Subcommand judge_command = {
    .name = "judge",
    .operands = "PROBLEM FILE",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Give a verdict and a diagnosis for a C or C++ source, an executable or a script",
    .example = "headroom judge tva solution.cpp --time-limit 0.1",
    .options = {{"tests", "DIR", "add your own tests: NAME.in with NAME.out, .ok or .ans"},
                {"input", "FILE", "run this input in place of the built-in tests"},
                JUDGING_OPTIONS,
                {"out", "DIR", "where to save a failing input (default: the current folder)"},
                {"shrink", "SECONDS", "how long to spend on making it smaller (default 3)"},
                {"verbose", NULL, "give each small test a row of its own"},
                JSON_OPTION},
    .run = run_judge,
};
