#include "base/files.h"
#include "base/units.h"
#include "commands/command.h"
#include "report/findings.h"
#include "report/plot.h"
#include "report/report.h"
#include "report/tables.h"
#include "study/study.h"

static void print_verdicts(const Results *results) {
  FOR_EACH(outline, results->outlines) {
    const Table table = verdicts_table(results, outline);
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
         results->outlines.items->limits.cpu_ms / 1000,
         show_kib(results->outlines.items->limits.memory_kib));
  if (results->quick) {
    puts("This was a quick run, of one shape and three rounds. It cannot be published.");
  }
}

static ExitCode run_bench(const Invocation *invocation) {
  Tasks tasks = select_tasks(option_text(invocation, "problem", NULL));
  FOR_EACH(task, tasks) {
    task->outline.limits = option_limits(invocation, task->outline.limits);
  }
  Results measured = study_begin(&tasks, option_given(invocation, "quick"),
                                 option_text(invocation, "filter", NULL));
  measured.facts[FACT_GNUPLOT] = gnuplot_version();
  Output output = output_open(option_text(invocation, "out", "headroom-results"));
  study_run(&measured, tasks);
  // The report is made from the file, so that `report` later gives the very same.
  const char *const json = results_to_json(&measured);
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
