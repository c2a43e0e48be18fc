#include "commands/explain/explain.h"

#include <string.h>

#include "commands/cli/racing.h"
#include "report/report.h"

static const double RACE_SECONDS = 3;

static ExitCode run_explain(const Invocation *invocation) {
  Task *const task = select_solutions_or_kernels(invocation);
  const char *const folder = option_text(invocation, "out", NULL);
  Output output = {0};
  if (folder != NULL) {
    output = open_for_figures(folder, "explain.json");
    claim_explanation_page(folder);
  }
  // The built-in kernels have their lines already.
  task->toolchain->keeps_lines = task->outline.of_kernels || !option_given(invocation, "kernel") ||
                                 ANY(name, solution_names(invocation), strchr(name, '@') != NULL);
  Race race = {.usual_seconds = RACE_SECONDS};
  enter_competitors(invocation, task, &race);
  run_race_at(invocation, &race, option_lengths(invocation, &race).items[0]);
  exit_on_error(task->error);
  if (race.wrong != NULL) {
    RaceFault fault = fault_of(invocation, &race);
    report_only_faults(invocation, (RaceFaults){.items = &fault, .count = 1});
    return EXIT_CHECK_FAILED;
  }
  const Explanation explanation = explain(&race);
  exit_on_error(task->error);
  const char *const json = json_finish(explanation_json(&explanation));
  if (option_given(invocation, "json")) {
    fputs(json, stdout);
  } else {
    print_explanation(&explanation);
  }
  if (folder != NULL) {
    output_write(&output, "explain.json", json);
    write_explanation_page(&explanation, &output);
    output_commit(&output);
    fflush(stdout);
    fprintf(stderr, "wrote index.html, EXPLANATION.md and explain.json in %s\n", folder);
  }
  return race.competitors.count == 2 && explanation.slower == NULL ? EXIT_TOO_CLOSE : EXIT_FINE;
}

const Subcommand explain_command = {
    .name = "explain",
    .operands = "PROBLEM A [B]",
    .summary =
        "Say where a solution's time goes, or why it is slower than another, and on which line",
    .example = "headroom explain my-problem fast.cpp slow.cpp",
    .options = {INPUT_OPTIONS,
                {"n", "N", "the size of the generated inputs (default: the largest allowed)"},
                KERNEL_OPTION,
                {"out", "DIR", "also write a page, with a figure and the annotated source"},
                BUILD_OPTIONS,
                CLONE_OPTION,
                JSON_OPTION},
    .takes_test_alone = true,
    .run = run_explain,
};
