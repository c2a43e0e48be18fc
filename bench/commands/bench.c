#include <errno.h>

#include "commands/command.h"
#include "report/report.h"
#include "study/study.h"

// Set while measurements are on disk without their report.
static const char *unfinished;

static void say_how_to_finish(void) {
  if (unfinished != NULL) {
    fprintf(stderr, "headroom: the measurements are kept. To finish the report, run:\n  %s\n",
            unfinished);
  }
}

static bool try_to_save(const char *text, const char *draft, const char *path) {
  FILE *const stream = fopen(draft, "we");
  const bool written = stream != NULL && fputs(text, stream) >= 0;
  return stream != NULL && fclose(stream) == 0 && written && rename(draft, path) == 0;
}

// The results are saved before anything is drawn. Beside an earlier study, which must stay whole,
// they wait under a name of their own; and in TMPDIR if the folder is full. The report is made from
// the file, so that `report` later gives the very same.
static Results save_and_report(const char *json, const char *date, Output *output, Error *error) {
  const char *const usual = path_join(output->folder, "results.json");
  const char *kept =
      is_file(usual)
          ? path_join(output->folder, format("unreported-%s.json", replace_all(date, ":", "")))
          : usual;
  if (!try_to_save(json, output_stage(output, "results.json"), kept)) {
    kept = format("%s-results.json", scratch_folder());
    write_file(kept, json);
  }
  unfinished = shell_command(
      WORDS(program_invocation_name, "report", kept, "--out", output->folder, "--with-results"));
  atexit(say_how_to_finish);
  const Results results = results_load(kept, error);
  exit_on_error(error);
  output_write(output, "results.json", json);
  write_report(&results, output);
  unfinished = NULL;
  if (kept != usual) {
    remove(kept);
  }
  return results;
}

static ExitCode run_bench(const Invocation *invocation) {
  Tasks tasks = select_tasks(invocation, option_text(invocation, "problem", NULL));
  FOR_EACH(task, tasks) {
    prepare_own_solutions(task);
  }
  Results measured = study_begin(&tasks, option_given(invocation, "quick"),
                                 option_text(invocation, "filter", NULL), invocation->error);
  exit_on_error(invocation->error);
  measured.facts[FACT_GNUPLOT] = gnuplot_version();
  Output output =
      output_open(option_text(invocation, "out", default_place(tasks.items, "headroom-results")));
  study_run(&measured, tasks);
  exit_on_error(invocation->error);
  const char *const json = results_to_json(&measured);
  const Results results = save_and_report(json, measured.date, &output, invocation->error);
  if (option_given(invocation, "json")) {
    fputs(json, stdout);
  } else {
    print_verdicts(&results);
    printf("\nResults: %s\n", path_join(output.folder, "results.json"));
    print_report_location(&output);
  }
  fflush(stdout);
  Words failures = describe_failures(&results);
  FOR_EVERY(program, tasks.items->programs) {
    if (program->build_error != NULL) {
      APPEND(failures, format("%s does not build; 'headroom verify' shows why", program->name));
    }
  }
  FOR_EACH(failure, failures) {
    fprintf(stderr, "headroom: FAIL: %s\n", *failure);
  }
  return failures.count > 0 ? EXIT_CHECK_FAILED : EXIT_FINE;
}

const Subcommand bench_command = {
    .name = "bench",
    .operands = "",
    .summary = "Measure every solution, and write a report with figures",
    .example = "headroom bench --problem tva --quick --out /tmp/tva",
    .options = {{"problem", "PROBLEM",
                 "only this built-in problem, or your own folder or zip file"},
                {"filter", "TEXT",
                 "only programs whose name, such as tva/fenwick+scanf, contains this text"},
                {"quick", NULL, "time only one kind of input, in three rounds"},
                {"out", "DIR", "where to write (default headroom-results)"},
                LIMIT_OPTIONS,
                BUILD_OPTIONS,
                JSON_OPTION},
    .run = run_bench,
};
