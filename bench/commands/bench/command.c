#include <errno.h>
#include <string.h>

#include "commands/bench/study.h"
#include "commands/cli/many.h"
#include "report/report.h"

#define RESULTS_FOLDER "headroom-results"

// Set while measurements are on disk without their report.
static const char *unfinished;

static void say_how_to_finish(void) {
  if (unfinished != NULL) {
    fprintf(stderr, "headroom: the measurements are kept. To finish the report, run:\n  %s\n",
            unfinished);
  }
}

// The results are saved before anything is drawn. Beside an earlier study, which must stay whole,
// they wait under a name of their own; and in TMPDIR if the folder is full. The report is made from
// the file, so that `report` later gives the very same.
static Results save_and_report(const char *json, const char *date, Output *output, Error *error) {
  const char *const usual = path_join(output->folder, "results.json");
  const char *const name =
      is_file(usual) ? format("unreported-%s.json", replace_all(date, ":", "")) : "results.json";
  const char *kept = path_join(output->folder, name);
  if (!output_try_to_save(output, name, json)) {
    kept = format("%s-results.json", scratch_folder());
    write_file(kept, json);
  }
  unfinished = shell_command(
      WORDS(program_invocation_name, "report", kept, "--out", output->folder, "--with-results"));
  static bool armed;
  armed = armed || atexit(say_how_to_finish) == 0;
  const Results results = results_load(kept, error);
  exit_on_error(error);
  output_write(output, "results.json", json);
  write_report(&results, output);
  unfinished = NULL;
  if (!same_text(kept, usual)) {
    remove(kept);
  }
  return results;
}

typedef struct FinishedStudy {
  Results results;
  const char *json;
  Output output;
} FinishedStudy;

static void claim_study(const char *folder, const Task *task) {
  output_claim(folder, WORDS("results.json"));
  claim_report(folder, task);
}

// It is empty after an error of the tasks.
static FinishedStudy run_study(const Invocation *invocation, Tasks tasks, const char *folder) {
  Error *const error = tasks.items->error;
  FOR_EACH(task, tasks) {
    task->screening = SCREEN_IN_POOL;
    prepare_own_solutions(task, task->programs);
  }
  Results measured = has_error(error) ? (Results){0}
                                      : study_begin(&tasks, option_given(invocation, "quick"),
                                                    option_text(invocation, "filter", NULL), error);
  if (has_error(error)) {
    return (FinishedStudy){0};
  }
  measured.facts[FACT_GNUPLOT] = gnuplot_version();
  FinishedStudy study = {.output = output_open(folder)};
  study_run(&measured, tasks);
  if (!has_error(error)) {
    study.json = results_to_json(&measured);
    study.results = save_and_report(study.json, measured.date, &study.output, error);
  }
  return study;
}

static ExitCode report_failures(const Task *task, const Results *results) {
  fflush(stdout);
  Words failures = describe_failures(results);
  FOR_EVERY(program, task->programs) {
    if (program->build.error != NULL && !permits(program->impl.expected, VERDICT_CE)) {
      APPEND(failures, format("%s does not build; 'headroom verify' shows why", program->name));
    }
  }
  FOR_EVERY(failure, failures) {
    fprintf(stderr, "headroom: FAIL: %s\n", failure);
  }
  return failures.count > 0 ? EXIT_CHECK_FAILED : EXIT_FINE;
}

static bool is_filtered_out(const Invocation *invocation, const Task *task) {
  const char *const filter = option_text(invocation, "filter", NULL);
  if (filter == NULL) {
    return false;
  }
  FOR_EVERY(program, task->programs) {
    if (strstr(format("%s/%s", task->outline.name, program->name), filter) != NULL) {
      return false;
    }
  }
  return true;
}

static ExitCode bench_many(const Invocation *invocation, Members members) {
  Task **const tasks = allocate(members.count, sizeof(Task *));
  const char *folder = RESULTS_FOLDER;
  for (size_t i = 0; i < members.count; i++) {
    tasks[i] = load_member(invocation, &members.items[i]);
    members.items[i].left_out = tasks[i] != NULL && is_filtered_out(invocation, tasks[i]);
    if (tasks[i] != NULL && *folder != '/') {
      folder = default_place(tasks[i], folder);
    }
  }
  if (!ANY(member, members, !member.left_out)) {
    fail(EXIT_TROUBLE, "--filter '%s' occurs in no PROBLEM/SOLUTION; see 'headroom list'",
         option_text(invocation, "filter", NULL));
  }
  folder = option_text(invocation, "out", folder);
  claim_overview(folder);
  for (size_t i = 0; i < members.count; i++) {
    if (tasks[i] != NULL && !members.items[i].left_out) {
      claim_study(path_join(folder, members.items[i].name), tasks[i]);
    }
  }
  Output output = output_open(folder);
  Studies studies = {0};
  FOR_EACH(member, members) {
    Task *const task = tasks[member - members.items];
    if (task == NULL || member->left_out) {
      continue;
    }
    const FinishedStudy study = run_study(invocation, (Tasks){.items = task, .count = 1},
                                          path_join(output.folder, member->name));
    if (study.json != NULL) {
      APPEND(studies, study.results);
      member->code = report_failures(task, &study.results);
      member->reply = option_given(invocation, "json") ? json_loads(study.json, 0, NULL) : NULL;
    }
  }
  write_overview(studies, member_errors(members), &output);
  if (option_given(invocation, "json")) {
    print_json(members_json(members));
  } else {
    const Table table = overview_table(studies);
    table_print(&table, stdout);
    printf("Time is user + system CPU. Memory is the peak resident set.\n\nPage: %s\n",
           path_join(output.folder, "index.html"));
  }
  return finish_members(members);
}

static ExitCode run_bench(const Invocation *invocation) {
  const Members members = select_members(option_values(invocation, "problem"));
  if (members.count > 0) {
    return bench_many(invocation, members);
  }
  const Tasks tasks = select_tasks(invocation, option_text(invocation, "problem", NULL));
  const char *const folder =
      option_text(invocation, "out", default_place(tasks.items, RESULTS_FOLDER));
  FOR_EACH(task, tasks) {
    claim_study(folder, task);
  }
  const FinishedStudy study = run_study(invocation, tasks, folder);
  exit_on_error(invocation->error);
  if (option_given(invocation, "json")) {
    fputs(study.json, stdout);
  } else {
    print_verdicts(&study.results);
    printf("\nResults: %s\n", path_join(study.output.folder, "results.json"));
    print_report_location(&study.output);
  }
  return report_failures(tasks.items, &study.results);
}

const Subcommand bench_command = {
    .name = "bench",
    .operands = "",
    .summary = "Measure every solution, and write a report with figures",
    .example = "headroom bench --problem tva --quick --out /tmp/tva",
    .options = {{"problem", "PROBLEM...",
                 "only this built-in problem, or your own folder or zip file"},
                {"filter", "TEXT",
                 "only programs whose name, such as tva/fenwick+scanf, contains this text"},
                {"quick", NULL, "time only one kind of input, in three rounds"},
                {"out", "DIR", "where to write (default headroom-results)"},
                LIMIT_OPTIONS,
                BUILD_OPTIONS,
                JOBS_OPTION,
                CLONE_OPTION,
                JSON_OPTION},
    .run = run_bench,
};
