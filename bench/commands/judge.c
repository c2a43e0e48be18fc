#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/progress.h"
#include "commands/names.h"
#include "commands/options.h"
#include "judge/print.h"

static const double SHRINK_SECONDS = 3;

static Suite chosen_suite(const Invocation *invocation, const Kit *kit) {
  const Words inputs = option_values(invocation, "input");
  const Words folders = option_values(invocation, "tests");
  Suite suite = inputs.count == 0 ? suite_built_in(kit) : (Suite){.kit = kit};
  FOR_EACH(input, inputs) {
    suite_add_file(&suite, *input);
  }
  FOR_EACH(folder, folders) {
    suite_add_folder(&suite, *folder);
  }
  return suite;
}

// "a/b/slow.c" gives "slow.failure.in".
static const char *failure_name(const char *solution_path) {
  const char *const name = basename(solution_path);
  const char *const dot = strrchr(name, '.');
  return format("%s.failure.in",
                dot != NULL && dot > name ? copy_text(name, (size_t)(dot - name)) : name);
}

// A folder that takes no files costs the saved input, and not the verdict.
static void save_failure(const Invocation *invocation, Findings *findings) {
  const char *const folder = option_text(invocation, "out", NULL);
  if (folder != NULL) {
    make_folders(folder);
  }
  if (access(folder != NULL ? folder : ".", W_OK) != 0) {
    return;
  }
  const char *const name = failure_name(findings->solution->name);
  const char *const path = folder != NULL ? path_join(folder, name) : name;
  const char *const temporary = format("%s.%d.tmp", path, (int)getpid());
  cleanup_path(temporary);
  write_file(temporary, read_file(findings->diagnosis.failure.input.path));
  if (rename(temporary, path) != 0) {
    fail_errno("cannot write %s", path);
  }
  findings->saved_input = path;
  const Words command = WORDS(program_invocation_name, "judge", invocation->operands.items[0],
                              findings->solution->name, "--input", path);
  findings->reproduce =
      trim(format("%s %s", shell_command(command), shell_command(judging_arguments(invocation))));
}

static ExitCode run_judge(const Invocation *invocation) {
  const Kit *const kit = require_kit(invocation->operands.items[0]);
  const Rules rules = option_rules(invocation);
  const double shrink_seconds = option_positive(invocation, "shrink", SHRINK_SECONDS);
  const Solution solution =
      solution_of_file(kit, invocation->operands.items[1], option_toolchain(invocation));
  const Suite suite = chosen_suite(invocation, kit);
  Findings findings = {&solution, &suite, .rules = rules};
  progress_begin(2);
  progress_stage("running the tests", 1);
  findings.judgement = judge_suite(&solution, &suite, rules);
  progress_stage("explaining the verdict", 1);
  findings.diagnosis = diagnose(&solution, &suite, &findings.judgement, rules, shrink_seconds);
  progress_clear();
  if (findings.diagnosis.failure.input.path != NULL) {
    save_failure(invocation, &findings);
  }
  if (option_given(invocation, "json")) {
    print_findings_json(&findings);
  } else {
    print_findings(&findings, option_given(invocation, "verbose"));
  }
  if (findings.judgement.verdict == VERDICT_BORDERLINE) {
    return EXIT_TOO_CLOSE;
  }
  return findings.judgement.verdict == VERDICT_AC ? EXIT_FINE : EXIT_CHECK_FAILED;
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
