#include "base/files.h"
#include "base/units.h"
#include "commands/command.h"
#include "commands/names.h"
#include "report/findings.h"
#include "report/report.h"
#include "report/tables.h"
#include "study/study.h"

static void print_verdicts(const Results *results) {
  FOR_EACH(subject, results->subjects) {
    const Table table = verdicts_table(results, subject);
    table_print(&table, stdout);
    putchar('\n');
  }
  const Table defaults = defaults_table(results, NULL);
  if (defaults.count > 1) {
    table_print(&defaults, stdout);
    putchar('\n');
  }
  printf("Verdicts against %g s of user + system CPU time and %s of peak resident memory,\n"
         "with the worst shape's time in ms. (TLE): not retried, as hopeless with the fastest "
         "reader.\n",
         results->limits.cpu_ms / 1000, show_kib(results->limits.memory_kib));
  if (results->quick) {
    puts("This was a quick run, of one shape and three rounds. It cannot be published.");
  }
}

static ExitCode run_bench(const Invocation *invocation) {
  const Kits selected = select_kits(option_text(invocation, "problem", NULL));
  Study study =
      study_begin(option_limits(invocation, JUDGE_LIMITS), option_given(invocation, "quick"),
                  option_text(invocation, "filter", NULL));
  study_choose(&study, selected.items, selected.count);
  Output output = output_open(option_text(invocation, "out", "headroom-results"));
  study_run(&study);
  // The report is made from the file, so that `report` later gives the very same.
  const char *const json = results_to_json(&study.results);
  output_write(&output, "results.json", json);
  const Results results = results_load(output_stage(&output, "results.json"));
  write_report(&results, &output);
  output_commit(&output);

  if (option_given(invocation, "json")) {
    fputs(json, stdout);
  } else {
    print_verdicts(&results);
    printf("\nResults: %s\n", path_join(output.folder, "results.json"));
    print_report_location(&output);
  }
  fflush(stdout);
  const Words failures = describe_failures(&results);
  FOR_EACH(failure, failures) {
    fprintf(stderr, "headroom: FAIL: %s\n", *failure);
  }
  return failures.count > 0 ? EXIT_CHECK_FAILED : EXIT_FINE;
}

const Subcommand bench_command = {
    .name = "bench",
    .operands = "",
    .summary = "Run the study: results, figures and the report",
    .example = "headroom bench --problem tva --quick --out /tmp/tva",
    .options = {{"problem", "P", "only this problem"},
                {"filter", "TEXT", "only rows whose PROBLEM/IMPL+READER holds this text"},
                {"quick", NULL, "one shape and three rounds"},
                {"out", "DIR", "where to write (default headroom-results)"},
                LIMIT_OPTIONS,
                JSON_OPTION},
    .run = run_bench,
};
