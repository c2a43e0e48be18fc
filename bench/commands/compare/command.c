#include "commands/cli/invocation.h"
#include "commands/compare/comparison.h"

static ExitCode run_compare(const Invocation *invocation) {
  const Results old_run = results_load(invocation->operands.items[0], invocation->error);
  const Results new_run = results_load(invocation->operands.items[1], invocation->error);
  exit_on_error(invocation->error);
  const Changes changes = find_changes(&old_run, &new_run);
  if (changes.times.count == 0 && changes.verdicts.count == 0) {
    fail(EXIT_TROUBLE, "the two runs have no row in common to compare%s",
         changes.relative ? "; as their machines differ, both must hold the baseline rows, which "
                            "--filter can leave out"
                          : "");
  }
  const char *const folder = option_text(invocation, "out", "headroom-comparison");
  if (is_file(path_join(folder, "REPORT.md"))) {
    fail(
        EXIT_TROUBLE,
        "%s holds a study, whose page and figures a comparison would replace; choose another --out",
        folder);
  }
  Output output = output_open(folder);
  write_comparison(&changes, &output);
  output_commit(&output);
  if (option_given(invocation, "json")) {
    fputs(changes_json(&changes), stdout);
  } else {
    print_changes(&changes);
    printf("\nPage:    %s\nFigures: %s\n", path_join(folder, "index.html"),
           path_join(folder, "plots/"));
  }
  return EXIT_FINE;
}

const Subcommand compare_command = {
    .name = "compare",
    .operands = "OLD NEW",
    .summary = "Say what changed between two results files",
    .example = "headroom compare plots/results.json build/results/results.json",
    .options = {{"out", "DIR", "where to write the page (default headroom-comparison)"},
                JSON_OPTION},
    .run = run_compare,
};
