#include <string.h>

#include "commands/command.h"
#include "gate/gate.h"
#include "version/checkout.h"

static ExitCode run_self_test(const Invocation *invocation, Gate *gate) {
  enum { TRIALS = 300, MOST_TRIALS = 100000 };
  static const double SECONDS = 14 * 60; // leaves time for a last trial
  const double deadline = seconds_now() + SECONDS;
  const size_t trials = option_count(invocation, "trials", TRIALS, 1, MOST_TRIALS);
  gate->project.takes_plants = true;
  gate_build(gate);
  exit_on_error(invocation->error);
  return self_test(gate, trials, deadline, option_given(invocation, "json"));
}

static ExitCode run_regress(const Invocation *invocation) {
  const bool tests_itself = option_given(invocation, "self-test");
  refuse_options(invocation, tests_itself ? "base no-time time-uncounted out" : "trials",
                 tests_itself ? "cannot be used with --self-test" : "needs --self-test");
  // A name that is no path may be a problem that only the working tree knows.
  const char *const name = option_text(invocation, "problem", NULL);
  const char *const path =
      name != NULL && (is_folder(name) || strpbrk(name, "./") != NULL) && names_package(name)
          ? name
          : NULL;
  Gate gate = {
      select_project(invocation, path, option_toolchain(invocation)),
      .timed = !option_given(invocation, "no-time") && !option_given(invocation, "time-uncounted"),
      .times_uncounted = option_given(invocation, "time-uncounted"),
      .limits = option_limits(invocation),
      .pairing = {.problem = path == NULL ? name : NULL, option_text(invocation, "filter", NULL)}};
  if (tests_itself) {
    return run_self_test(invocation, &gate);
  }
  gate_locate(&gate, option_text(invocation, "base", NULL));
  exit_on_error(invocation->error);
  Output output = output_open(
      option_text(invocation, "out", path_join(gate.project.build_folder, "regress-results")));
  gate_build(&gate);
  exit_on_error(invocation->error);
  gate_run(&gate);
  exit_on_error(invocation->error);

  const char *const json = summary_json(&gate);
  output_write(&output, "regress.json", json);
  output_write(&output, "summary.md", summary_markdown(&gate));
  output_commit(&output);
  fprintf(stderr, "wrote summary.md and regress.json in %s\n", output.folder);
  if (option_given(invocation, "json")) {
    fputs(json, stdout);
  } else {
    summary_print(&gate);
  }
  return gate_count(&gate, RESULT_FAIL) > 0 ? EXIT_CHECK_FAILED : EXIT_FINE;
}

const Subcommand regress_command = {
    .name = "regress",
    .operands = "",
    .summary =
        "Fail if the working tree is wrong, or is slower or uses more memory than a base commit",
    .example = "headroom regress --base main --no-time",
    .options =
        {{"base", "REF",
          "the commit to compare with (default: the last that added a note to " BASE_FILE ")"},
         {"problem", "NAME", "only this built-in problem, or your own folder in a git repository"},
         {"filter", "TEXT", "only code whose name, such as tva/fenwick, contains this text"},
         {"no-time", NULL, "check only answers, instructions, memory and limits"},
         {"time-uncounted", NULL, "time only the code that valgrind cannot run"},
         {"out", "DIR", "where to write summary.md and regress.json"},
         {"self-test", NULL, "measure how often this check gives a false alarm or misses a fault"},
         {"trials", "N", "how often the self-test checks unchanged code (default 300)"},
         LIMIT_OPTIONS,
         BUILD_OPTIONS,
         JSON_OPTION},
    .run = run_regress,
};
