#include "commands/cli/racing.h"
#include "report/report.h"

enum { MOST_COMPETITORS = 26 };

static ExitCode run_race(const Invocation *invocation) {
  const Words operands = invocation->operands;
  if (operands.count > 1 + MOST_COMPETITORS) {
    fail(EXIT_TROUBLE, "a race takes at most %d solutions", MOST_COMPETITORS);
  }
  const bool kernels = option_given(invocation, "kernel");
  Task *const task = select_tasks(invocation, operands.items[0]).items;
  if (kernels) {
    refuse_options(invocation, "input", "cannot be used with --kernel");
  }
  Race race = {.task = task, .seconds = option_positive(invocation, "seconds", 0)};
  const char *const folder = option_text(invocation, "out", NULL);
  Output output = {0};
  if (folder != NULL) {
    output = open_for_figures(folder, "race.json");
    output_claim(folder, WORDS("race.svg"));
  }
  if (!run_named_race(invocation, task, &race, kernels ? NAMING_KERNELS : NAMING_USUAL)) {
    return EXIT_CHECK_FAILED;
  }
  if (option_given(invocation, "json")) {
    fputs(race_json(&race), stdout);
  } else {
    print_race(&race);
    if (race.decided && !kernels) {
      printf("To see why: %s\n",
             printable(explain_command_line(invocation, WORDS(as_operand(operands.items[0]),
                                                              as_operand(race.leader->name),
                                                              as_operand(race.runner_up->name)))));
    }
  }
  if (folder != NULL) {
    output_write(&output, "race.json", race_json(&race));
    output_write(&output, "race.svg", race_figure(&race));
    output_commit(&output);
    fflush(stdout);
    fprintf(stderr, "wrote race.svg and race.json in %s\n", folder);
  }
  return race.decided ? EXIT_FINE : EXIT_TOO_CLOSE;
}

const Subcommand race_command = {
    .name = "race",
    .operands = "PROBLEM A B...",
    .summary = "Find the fastest of two or more solutions, or see whether an edit helped",
    .example = "headroom race tva fenwick@HEAD fenwick",
    .options = {INPUT_OPTIONS,
                {"seconds", "SECONDS", "stop timing after about this many seconds (default 7)"},
                {"kernel", NULL,
                 "time only the algorithms of built-in solvers, without start-up or input"},
                {"out", "DIR", "also write a figure, race.svg, and race.json"},
                BUILD_OPTIONS,
                CLONE_OPTION,
                JSON_OPTION},
    .takes_test_alone = true,
    .run = run_race,
};
