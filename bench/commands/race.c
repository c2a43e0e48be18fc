#include <unistd.h>

#include "commands/contenders.h"
#include "problem/probed.h"
#include "report/report.h"

enum { MOST_RACERS = 26, SHOWN_INPUT_BYTES = 300 };

static bool all_ours(const Race *race) {
  bool ours = true;
  FOR_EACH(racer, race->racers) {
    ours = ours && racer->program->ours;
  }
  return ours;
}

// Only our own programs are exact past the statement.
static void add_shape(Race *race, const Entry *shape, uint32_t length, bool asked_for) {
  const Task *const task = race->task;
  const Program *const first = race->racers.items->program;
  Case *const test = NEW(Case, *workload_for(task, first, shape->name, length, 1, 1));
  test->name = shape->name;
  test->group = shape->is_test ? GROUP_GIVEN : GROUP_LARGEST;
  if (all_ours(race) || (!test->invalid && !shape->breaks_promise)) {
    APPEND(race->inputs, test);
  } else if (asked_for) {
    fail(EXIT_TROUBLE, "%s at this N breaks the statement's bounds or promises", shape->name);
  }
}

static void add_file(Race *race, const char *path) {
  Case given = {path, path, .group = GROUP_USER};
  close(open_for_reading(path));
  const Case *const test = NEW(Case, race->task->loader->adopt(race->task, &given));
  if (test->invalid) {
    fail(EXIT_TROUBLE, "%s breaks the statement's bounds or promises; 'headroom validate' says how",
         path);
  }
  APPEND(race->inputs, test);
}

static void choose_inputs(const Invocation *invocation, Race *race, uint32_t length) {
  const Task *const task = race->task;
  const Entries inputs = option_given(invocation, "n") ? task->outline.shapes : task_inputs(task);
  const Words shapes = option_values(invocation, "shape");
  const Words files = option_values(invocation, "input");
  FOR_EVERY(name, shapes) {
    add_shape(race, require_named(NAMED(inputs), "shape or test", name), length, true);
  }
  FOR_EVERY(path, files) {
    add_file(race, path);
  }
  for (size_t i = 0; i < inputs.count && shapes.count + files.count == 0; i++) {
    add_shape(race, &inputs.items[i], length, false);
  }
  if (race->inputs.count == 0) {
    fail(EXIT_TROUBLE, "no input of that N keeps the statement's bounds and promises");
  }
  // A package's given tests are among its inputs already, or were left out on purpose.
  const Cases small = race->racers.items->program->part == PART_WHOLE
                          ? task->loader->cases(task, true)
                          : (Cases){0};
  FOR_EVERY(test, small) {
    if (test->group != GROUP_GIVEN) {
      APPEND(race->checks, test);
    }
  }
  FOR_EACH(racer, race->racers) {
    FOR_EVERY(test, race->inputs) {
      if (!program_serves(racer->program, test->length)) {
        fail(EXIT_TROUBLE, "%s takes N up to %s; choose a smaller --n", racer->name,
             show_count(racer->program->impl.max_length));
      }
    }
  }
}

static void report_wrong(const Invocation *invocation, const Race *race) {
  const Case *const test = race->wrong->test;
  const char *const folder = option_text(invocation, "out", default_place(race->task, "."));
  const char *const saved = save_copy(test->path, folder, "race.failure.in");
  const char *const fault = printable(format("%s is wrong: on %s it %s", race->at_fault->name,
                                             case_title(test), race->wrong->last.complaint));
  if (option_given(invocation, "json")) {
    fputs(json_finish(json_pack("{sn s[] s{so so so}}", "winner", "contenders", "failure", "name",
                                json_text(race->at_fault->name), "detail", json_text(fault),
                                "input", json_text(saved))),
          stdout);
    return;
  }
  printf("%s.\n", fault);
  const Words lines =
      split(file_size(test->path) <= SHOWN_INPUT_BYTES ? read_file(test->path) : "", "\n");
  FOR_EVERY(line, lines) {
    printf("  %s\n", printable(line));
  }
  printf("%sNothing was timed.\n",
         saved != NULL ? format("The input is saved as %s. ", printable(saved)) : "");
}

static ExitCode run_race(const Invocation *invocation) {
  const Words operands = invocation->operands;
  const bool kernels = option_given(invocation, "kernel");
  Toolchain *const toolchain = option_toolchain(invocation);
  Task *const task = select_tasks(operands.items[0], toolchain).items;
  toolchain->memory_kib = task->outline.limits.memory_kib;
  refuse_options(invocation, kernels ? "input" : "", "does not go with --kernel");
  refuse_options(invocation, task->outline.shapes.count == 0 ? "n" : "",
                 "needs a problem with a generator");
  const uint32_t length = (uint32_t)option_count(
      invocation, "n", task->outline.length, task->length.accepted.min, task->length.accepted.max);
  Race race = {task, .seconds = option_positive(invocation, "seconds", 0)};
  const char *const folder = option_text(invocation, "out", NULL);
  Output output = folder != NULL && gnuplot_version() != NULL ? output_open(folder) : (Output){0};
  race.racers = enter_racers(task, operands.items[0],
                             (Words){operands.items + 1, operands.count - 1}, toolchain, kernels);
  choose_inputs(invocation, &race, length);
  race_run(&race);
  if (race.wrong != NULL) {
    report_wrong(invocation, &race);
    return EXIT_CHECK_FAILED;
  }
  if (option_given(invocation, "json")) {
    fputs(race_json(&race), stdout);
  } else {
    print_race(&race);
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
    .min_operands = 3,
    .max_operands = 1 + MOST_RACERS,
    .summary = "Say which of some solutions is fastest, or whether an edit helped",
    .example = "headroom race tva fenwick@HEAD fenwick",
    .options = {{"shape", "NAME", "only this shape or test; may be repeated"},
                {"input", "FILE", "only this input; may be repeated"},
                {"n", "N", "how many values the shapes have (default: the statement's largest)"},
                {"seconds", "S", "time them for at most about this long (default 7)"},
                {"kernel", NULL,
                 "time built-in implementations alone, without starting or reading"},
                {"out", "DIR", "also write a figure, race.svg, and race.json"},
                BUILD_OPTIONS,
                JSON_OPTION},
    .run = run_race,
};
