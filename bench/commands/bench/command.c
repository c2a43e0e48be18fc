#include <errno.h>
#include <string.h>

#include "commands/bench/library.h"
#include "commands/bench/study.h"
#include "commands/cli/many.h"
#include "commands/verify/obstacles.h"
#include "process/test_cache.h"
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
// the file, so that `report` later gives the very same, but for the path in its `race` commands.
static Results save_and_report(const char *json, const char *date, Words race_words, Output *output,
                               Error *error) {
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
  FOR_EACH(outline, results.outlines) {
    outline->race_words = race_words;
  }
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
  const Task *task;    // the first, with the limit that was derived for it
  SuiteResults suites; // of those that ran on every input
} FinishedStudy;

// A problem that has both solutions and kernels is two tasks of one study.
static Tasks with_their_kernels(Tasks tasks) {
  Tasks all = {0};
  FOR_EVERY(task, tasks) {
    APPEND(all, task);
    if (task.kernels != NULL) {
      Task kernels = *task.kernels;
      kernels.outline.name = path_join(task.outline.name, "kernels");
      APPEND(all, kernels);
    }
  }
  return all;
}

static Tasks tasks_of(const Member *member) {
  return with_their_kernels((Tasks){.items = member->task, .count = 1});
}

static void claim_study(const char *folder, Tasks tasks) {
  output_claim(folder, WORDS("results.json"));
  FOR_EACH(task, tasks) {
    claim_report(folder, task);
  }
}

// How `race` gets the same problem, built in the same way. None if `problem` is NULL.
static Words race_words_for(const Invocation *invocation, const char *problem) {
  if (problem == NULL) {
    return (Words){0};
  }
  Words words = WORDS(as_operand(problem));
  FOR_EVERY(name, WORDS("compiler", "flags", "define", "library-checker")) {
    FOR_EVERY(value, option_values(invocation, name)) {
      words = WORDS_AND(words, format("--%s", name), value);
    }
  }
  return words;
}

// It is empty after an error of the tasks. `problem` is as a user would type it.
static FinishedStudy run_study(const Invocation *invocation, const char *problem, Tasks tasks,
                               const char *folder, Error *error) {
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
  FinishedStudy study = {.output = output_open(folder), .task = tasks.items};
  study.suites = study_run(&measured, tasks);
  if (!has_error(error)) {
    study.json = results_to_json(&measured);
    study.results = save_and_report(study.json, measured.date, race_words_for(invocation, problem),
                                    &study.output, error);
  }
  return study;
}

static ExitCode report_failures(Tasks tasks, const Results *results) {
  fflush(stdout);
  Words failures = describe_failures(results);
  FOR_EACH(task, tasks) {
    FOR_EVERY(program, task->programs) {
      if (program->build.error != NULL && !permits(program->impl.expected, VERDICT_CE)) {
        APPEND(failures, format("%s does not build; 'headroom verify' shows why", program->name));
      }
    }
  }
  FOR_EVERY(failure, failures) {
    fprintf(stderr, "headroom: FAIL: %s\n", failure);
  }
  return failures.count > 0 ? EXIT_CHECK_FAILED : EXIT_FINE;
}

static Programs chosen_programs(const Invocation *invocation, const Task *task) {
  const char *const filter = option_text(invocation, "filter", "");
  return FILTER(Programs, program, task->programs,
                strstr(format("%s/%s", task->outline.name, program->name), filter) != NULL);
}

static void load_members(const Invocation *invocation, Members members) {
  FOR_EACH(member, members) {
    member->task = load_member(invocation, member);
    member->left_out = member->task != NULL && option_given(invocation, "filter") &&
                       !ANY(task, tasks_of(member), chosen_programs(invocation, &task).count > 0);
  }
  check_filter_matches(invocation, members);
}

static Programs library_programs(const Invocation *invocation, const Task *task) {
  Programs programs = lacks_data(task) ? (Programs){0} : chosen_programs(invocation, task);
  if (programs.count > 0 && task->library->baseline != NULL) {
    APPEND(programs, task->library->baseline);
  }
  return programs;
}

static void time_member(const Invocation *invocation, Member *member, LibraryStudy *study) {
  Task *const task = member->task;
  const Programs tests = chosen_programs(invocation, task);
  add_missing_data(&study->missing, task, tests.count);
  task->screening = SCREEN_OR_RECALL;
  task->defers_tests = true;
  const bool is_ready =
      !lacks_data(task) && task_prepare(task, library_programs(invocation, task), NULL);
  const TimedTests timed =
      is_ready ? time_tests(task, tests, option_given(invocation, "quick")) : (TimedTests){0};
  release_cached_tests();
  if (has_error(member->error)) {
    return;
  }
  member->code = lacks_data(task) ? EXIT_TOO_CLOSE : EXIT_FINE;
  FOR_EACH(test, timed) {
    member->code = worse_code(member->code, test_code(test));
    APPEND(study->tests, *test);
  }
  member->reply = json_pack(
      "{so so}", "solutions", JSON_ARRAY(test, timed, timed_test_json(test)), "unconfirmed",
      json_text(lacks_data(task) ? describe_missing_data(task->library, tests.count) : NULL));
}

static ExitCode bench_library(const Invocation *invocation, Members members) {
  load_members(invocation, members);
  const char *const folder = option_text(invocation, "out", RESULTS_FOLDER);
  Output output = open_for_figures(folder, "library.json");
  claim_library_page(folder);
  TaskPrograms programs = {0};
  FOR_EACH(member, FILTER(Members, each, members, each.task != NULL)) {
    add_programs(&programs, member->task, library_programs(invocation, member->task));
  }
  build_all(programs);
  LibraryStudy study = {0};
  FOR_EACH(member, members) {
    if (member->task != NULL && !member->left_out) {
      time_member(invocation, member, &study);
    }
  }
  progress_clear();
  study.errors = member_errors(members);
  sort_tests(study.tests);
  json_t *const reply = members_json(members);
  json_object_set_new(reply, "ranking", JSON_ARRAY(test, study.tests, timed_test_json(test)));
  const char *const json = json_finish(reply);
  output_write(&output, "library.json", json);
  write_library_page(&study, &output);
  output_commit(&output);
  if (option_given(invocation, "json")) {
    fputs(json, stdout);
  } else {
    print_library_study(&study);
    printf("\nPage: %s\n", path_join(output.folder, "index.html"));
  }
  return finish_members(members);
}

// Runs after a program's first may have overturned its verdict.
static Words later_failures(const Results *results) {
  Words failures = describe_failures(results);
  FOR_EACH(outline, results->outlines) {
    FOR_EACH(impl, outline->impls) {
      if (impl->as_expected == AGREEMENT_NO) {
        APPEND(failures, format("%s is not as expected", impl->name));
      }
    }
  }
  return failures;
}

// A study does not validate its inputs, so that is done here. The shapes have to be made again.
static const Verification *verification_of(const Task *task, SuiteResults suites) {
  task_full_tests(task, NULL);
  const InputCheck inputs = check_inputs(task, NULL);
  task_discard_cases(task);
  progress_clear();
  return NEW(Verification, {.task = task, .suites = suites, .inputs = inputs});
}

// Adds its study, if it gets one.
static Readiness bench_member(const Invocation *invocation, Member *member, const char *folder,
                              Studies *studies) {
  ProblemFindings findings = {.name = member->name};
  if (option_given(invocation, "filter") || option_given(invocation, "quick")) {
    findings.shortcut = option_given(invocation, "filter") ? "--filter" : "--quick";
  }
  if (member->task != NULL && !member->left_out) {
    const Tasks tasks = tasks_of(member);
    const FinishedStudy study = run_study(invocation, path_to_name(member->place), tasks,
                                          path_join(folder, member->name), member->error);
    if (study.json != NULL) {
      APPEND(*studies, study.results);
      member->code = report_failures(tasks, &study.results);
      member->reply = option_given(invocation, "json") ? json_loads(study.json, 0, NULL) : NULL;
      findings.verification = verification_of(study.task, study.suites);
      findings.safe_limits = study.results.outlines.items->safe_limits;
      findings.later_failures = later_failures(&study.results);
    }
    release_cached_tests();
  }
  findings.error = has_error(member->error) ? member->error->message : NULL;
  return readiness_of(findings);
}

static ExitCode bench_many(const Invocation *invocation, Members members) {
  load_members(invocation, members);
  const char *folder = RESULTS_FOLDER;
  FOR_EACH(member, members) {
    if (member->task != NULL && *folder != '/') {
      folder = default_place(member->task, folder);
    }
  }
  folder = option_text(invocation, "out", folder);
  claim_overview(folder);
  FOR_EACH(member, members) {
    if (member->task != NULL && !member->left_out) {
      claim_study(path_join(folder, member->name), tasks_of(member));
    }
  }
  Output output = output_open(folder);
  Studies studies = {0};
  Readinesses contest = {0};
  FOR_EACH(member, members) {
    APPEND(contest, bench_member(invocation, member, output.folder, &studies));
  }
  write_overview(studies, contest, member_errors(members), &output);
  if (option_given(invocation, "json")) {
    print_json(with_readiness(members_json(members), contest));
  } else {
    const Table table = overview_table(studies);
    table_print(&table, stdout);
    puts("Time is user + system CPU. Memory is the peak resident set.");
    print_readiness(contest);
    printf("\nPage: %s\n", path_join(output.folder, "index.html"));
  }
  return finish_members(members);
}

static ExitCode run_bench(const Invocation *invocation) {
  const Members members = select_members(option_values(invocation, "problem"));
  const Members problems = FILTER(Members, member, members, member.place.in_library == NULL);
  if (problems.count > 0 && problems.count < members.count) {
    fputs("headroom: note: the library's tests have a page of their own. For that, name only their "
          "folder\n",
          stderr);
  }
  if (members.count > 0) {
    return problems.count > 0 ? bench_many(invocation, problems)
                              : bench_library(invocation, members);
  }
  const char *const problem = option_text(invocation, "problem", NULL);
  const Tasks tasks = with_their_kernels(select_tasks(invocation, problem));
  const char *const folder =
      option_text(invocation, "out", default_place(tasks.items, RESULTS_FOLDER));
  claim_study(folder, tasks);
  const FinishedStudy study = run_study(invocation, problem, tasks, folder, invocation->error);
  exit_on_error(invocation->error);
  if (option_given(invocation, "json")) {
    fputs(study.json, stdout);
  } else {
    print_verdicts(&study.results);
    printf("\nResults: %s\n", path_join(study.output.folder, "results.json"));
    print_report_location(&study.output);
  }
  return report_failures(tasks, &study.results);
}

const Subcommand bench_command = {
    .name = "bench",
    .operands = "[PROBLEM]...",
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
