#include "base/files.h"
#include "base/output.h"
#include "base/progress.h"
#include "commands/command.h"
#include "commands/names.h"
#include "gate/checkout.h"
#include "gate/self_test.h"
#include "gate/summary.h"
#include "process/callgrind.h"

// The valid names are the working tree's, which may be newer than this program.
static void require_problem(const Listing *listing, const char *name) {
  if (name != NULL && listed_problem(listing, name) == NULL) {
    Words valid = {0};
    FOR_EACH(problem, listing->problems) {
      APPEND(valid, problem->name);
    }
    fail_unknown("problem", name, valid);
  }
}

static void prepare(Match *match, Build base, Build tree, const char *problem) {
  progress_begin(1);
  progress_stage("building both sides", 1);
  match->builds[BASE] = base;
  match->builds[TREE] = tree;
  build_all(match->builds, SIDES);
  require_problem(&match->builds[TREE].listing, problem);
  match_plan(match, problem);
}

static void refuse_options(const Invocation *invocation, Words names, const char *why) {
  FOR_EACH(name, names) {
    if (option_given(invocation, *name)) {
      fail(EXIT_TROUBLE, "--%s %s --self-test", *name, why);
    }
  }
}

static ExitCode run_self_test(const Invocation *invocation) {
  enum { TRIALS = 300, MOST_TRIALS = 100000, SECONDS = 14 * 60 }; // leaves time for a last trial
  const double deadline = seconds_now() + SECONDS;
  refuse_options(invocation, WORDS("base", "no-time", "out"), "does not go with");
  const size_t trials = option_count(invocation, "trials", TRIALS, 1, MOST_TRIALS);
  Match match = {.limits = option_limits(invocation, JUDGE_LIMITS)};
  const Build tree = build_of_tree(checkout_root());
  valgrind_version();
  prepare(&match, tree, tree, option_text(invocation, "problem", NULL));
  const SelfTest test = self_test_run(&match, trials, deadline);
  if (option_given(invocation, "json")) {
    fputs(self_test_json(&test), stdout);
  } else {
    self_test_print(&test, stdout);
  }
  return !self_test_passed(&test) ? EXIT_CHECK_FAILED
         : test.out_of_time       ? EXIT_TOO_CLOSE
                                  : EXIT_FINE;
}

static ExitCode run_regress(const Invocation *invocation) {
  if (option_given(invocation, "self-test")) {
    return run_self_test(invocation);
  }
  refuse_options(invocation, WORDS("trials"), "needs");
  Gate gate = {.problem = option_text(invocation, "problem", NULL),
               .timed = !option_given(invocation, "no-time"),
               .match.limits = option_limits(invocation, JUDGE_LIMITS)};
  gate.root = checkout_root();
  gate.base = checkout_base(gate.root, option_text(invocation, "base", NULL));
  gate.acceptances = gate_acceptances(gate.root, gate.base);
  gate.valgrind = valgrind_version();
  Output output =
      output_open(option_text(invocation, "out", path_join(gate.root, "build/regress-results")));
  prepare(&gate.match, build_of_commit(gate.root, gate.base), build_of_tree(gate.root),
          gate.problem);
  gate_run(&gate);

  const char *const json = summary_json(&gate);
  output_write(&output, "regress.json", json);
  output_write(&output, "summary.md", summary_markdown(&gate));
  output_commit(&output);
  fprintf(stderr, "wrote summary.md and regress.json in %s\n", output.folder);
  if (option_given(invocation, "json")) {
    fputs(json, stdout);
  } else {
    summary_print(&gate, stdout);
  }
  return gate_count(&gate, STATUS_FAIL) > 0 ? EXIT_CHECK_FAILED : EXIT_FINE;
}

const Subcommand regress_command = {
    .name = "regress",
    .operands = "",
    .summary = "Fail if the working tree is wrong, slower or larger than its base",
    .example = "headroom regress --base main --no-time",
    .options = {{"base", "REF",
                 "the commit to compare with (default: the last to change " BASE_FILE ")"},
                {"problem", "NAME", "only this problem"},
                {"no-time", NULL, "skip the timing, so that noise cannot matter"},
                {"out", "DIR", "for summary.md and regress.json (default build/regress-results)"},
                {"self-test", NULL, "measure the gate's own false alarms and detection rate"},
                {"trials", "N", "unchanged trials in the self-test (default 300)"},
                LIMIT_OPTIONS,
                JSON_OPTION},
    .run = run_regress,
};
