#include <string.h>

#include "commands/command.h"
#include "gate/gate.h"
#include "problem/builtin.h"
#include "version/checkout.h"

static ExitCode run_self_test(const Invocation *invocation, Gate *gate) {
  enum { TRIALS = 300, MOST_TRIALS = 100000 };
  static const double SECONDS = 14 * 60; // leaves time for a last trial
  const double deadline = seconds_now() + SECONDS;
  refuse_options(invocation, gate->package != NULL ? "problem" : "base no-time time-uncounted out",
                 "does not go with --self-test");
  const size_t trials = option_count(invocation, "trials", TRIALS, 1, MOST_TRIALS);
  gate->root = checkout_root();
  tool_version("valgrind", "valgrind");
  gate_build(gate);
  return self_test(&gate->pairing, trials, deadline, option_given(invocation, "json"));
}

static ExitCode run_regress(const Invocation *invocation) {
  // A name that is no path may be a problem that only the working tree knows.
  const char *const name = option_text(invocation, "problem", NULL);
  const bool own =
      name != NULL && (is_folder(name) || strpbrk(name, "./") != NULL) && names_package(name);
  refuse_options(invocation, own ? "" : BUILD_OPTION_NAMES, ONLY_FOR_PACKAGES);
  Gate gate = {.problem = own ? NULL : name,
               .package = own ? name : NULL,
               .toolchain = option_toolchain(invocation),
               .timed = !option_given(invocation, "no-time") &&
                        !option_given(invocation, "time-uncounted"),
               .times_uncounted = option_given(invocation, "time-uncounted"),
               .limits = option_limits(invocation, own ? (Limits){0} : BUILTIN_LIMITS),
               .pairing.filter = option_text(invocation, "filter", NULL)};
  if (option_given(invocation, "self-test")) {
    return run_self_test(invocation, &gate);
  }
  refuse_options(invocation, "trials", "needs --self-test");
  gate_locate(&gate, option_text(invocation, "base", NULL));
  const char *const usual = own ? checkout_git_folder(gate.root) : path_join(gate.root, "build");
  Output output = output_open(option_text(invocation, "out", path_join(usual, "regress-results")));
  gate_build(&gate);
  gate_run(&gate);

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
    .summary = "Fail if the working tree is wrong, slower or larger than its base",
    .example = "headroom regress --base main --no-time",
    .options = {{"base", "REF",
                 "the commit to compare with (default: the last to add a note to " BASE_FILE ")"},
                {"problem", "NAME",
                 "only this problem; or a folder of your own, in its git repository"},
                {"filter", "TEXT", "only rows whose name, such as tva/fenwick, holds this text"},
                {"no-time", NULL, "skip the timing, so that noise cannot matter"},
                {"time-uncounted", NULL, "time only the code that valgrind cannot run"},
                {"out", "DIR", "for summary.md and regress.json (default build/regress-results)"},
                {"self-test", NULL, "measure the gate's own false alarms and detection rate"},
                {"trials", "N", "unchanged trials in the self-test (default 300)"},
                LIMIT_OPTIONS,
                BUILD_OPTIONS,
                JSON_OPTION},
    .run = run_regress,
};
