#include "report/report.h"

#include "base/files.h"
#include "commands/command.h"

static ExitCode run_report(const Invocation *invocation) {
  const char *const path = invocation->operands.items[0];
  const Results results = results_load(path);
  Output output =
      output_open(option_text(invocation, "out", is_folder(path) ? path : parent_folder(path)));
  write_report(&results, &output);
  output_commit(&output);
  print_report_location(&output);
  return EXIT_FINE;
}

const Subcommand report_command = {
    .name = "report",
    .operands = "RESULTS",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Redraw the figures and the report from a results file, measuring nothing",
    .example = "headroom report plots/results.json --out /tmp/study",
    .options = {{"out", "DIR", "where to write (default: beside RESULTS)"}},
    .run = run_report,
};
