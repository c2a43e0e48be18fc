#include "report/report.h"

#include "commands/cli/invocation.h"

static ExitCode run_report(const Invocation *invocation) {
  const char *const file = results_file(invocation->operands.items[0]);
  const Results results = results_load(file, invocation->error);
  exit_on_error(invocation->error);
  Output output = output_open(option_text(invocation, "out", parent_folder(file)));
  if (option_given(invocation, "with-results")) {
    copy_file(file, output_stage(&output, "results.json"));
  }
  write_report(&results, &output);
  print_report_location(&output);
  return EXIT_FINE;
}

const Subcommand report_command = {
    .name = "report",
    .operands = "RESULTS",
    .summary = "Redraw the figures and the report from a results file, without measuring",
    .example = "headroom report plots/results.json --out /tmp/study",
    .options = {{"out", "DIR", "where to write (default: beside RESULTS)"},
                {"with-results", NULL, "copy RESULTS there too, as results.json"}},
    .run = run_report,
};
