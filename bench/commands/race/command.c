#include "commands/cli/racing.h"
#include "commands/race/sweep.h"
#include "report/report.h"

enum { MOST_COMPETITORS = 26 };

// Where the reference gives no answer, the competitors are the best to ask: they have agreed so
// far.
static void prefer_as_stand_ins(Task *task, Competitors competitors) {
  const Words notes = stand_in_notes(task);
  task->answerers = NULL;
  task_add_stand_ins(task, MAP(Programs, competitor, competitors, competitor.program));
  if (task->answerers != NULL) {
    task->answerers->notes = notes;
  }
}

// Gives the race that had a wrong answer, or NULL. After an error, the sizes before it stand.
static const Race *run_sizes(const Invocation *invocation, Sweep *sweep, Lengths lengths) {
  sweep->sizes.count = 0;
  FOR_EVERY(length, lengths) {
    Race *const race = lengths.count > 1 ? sweep_next_race(sweep) : new_race(sweep);
    if (race == NULL) {
      return NULL;
    }
    if (lengths.count > 1) {
      progress_stage(format("racing at N = %s", show_count(length)));
    }
    run_race_at(invocation, race, length);
    if (has_error(race->task->error)) {
      return NULL;
    }
    if (race->wrong != NULL) {
      return race;
    }
    APPEND(sweep->sizes, (SweepSize){.length = length, .race = race});
  }
  return NULL;
}

// A user's kernel that is wrong leaves, and the others start again without it. Otherwise the first
// fault leaves the sweep empty.
static RaceFaults run_until_sound(const Invocation *invocation, Task *task, Sweep *sweep,
                                  Lengths lengths) {
  RaceFaults faults = {0};
  while (sweep->entry.competitors.count > 0) {
    if (task->outline.of_kernels || lengths.count > 1) {
      prefer_as_stand_ins(task, sweep->entry.competitors);
    }
    const Race *const failed = run_sizes(invocation, sweep, lengths);
    if (failed == NULL) {
      break;
    }
    APPEND(faults, fault_of(invocation, failed));
    sweep->sizes.count = 0;
    sweep->entry.competitors =
        FILTER(Competitors, each, sweep->entry.competitors,
               task->outline.of_kernels && each.place != failed->at_fault->place);
  }
  return faults;
}

static void print_outcome(const Invocation *invocation, const Sweep *sweep, bool is_sweep,
                          RaceFaults faults) {
  print_faults(faults);
  fputs(faults.count > 0 ? "\n" : "", stdout);
  const Race *const race = sweep->sizes.items->race;
  if (is_sweep) {
    print_sweep(sweep);
    return;
  }
  print_race(race);
  if (race->decided) {
    const Words operands = WORDS(as_operand(invocation->operands.items[0]),
                                 as_operand(race->leader->name), as_operand(race->runner_up->name));
    printf("To see why: %s\n", printable(explain_command_line(invocation, operands)));
  }
}

static void report_outcome(const Invocation *invocation, const Sweep *sweep, bool is_sweep,
                           RaceFaults faults, Output *output) {
  const Race *const race = sweep->sizes.items->race;
  const char *const json =
      json_finish(with_faults(is_sweep ? sweep_json(sweep) : race_json(race), faults));
  if (option_given(invocation, "json")) {
    fputs(json, stdout);
  } else {
    print_outcome(invocation, sweep, is_sweep, faults);
  }
  if (!option_given(invocation, "out")) {
    return;
  }
  const char *const figure = is_sweep ? sweep_figure(sweep) : race_figure(race);
  output_write(output, "race.json", json);
  if (figure != NULL) {
    output_write(output, "race.svg", figure);
  } else {
    APPEND(output->retired, "race.svg");
  }
  output_commit(output);
  fflush(stdout);
  fprintf(stderr, "wrote %srace.json in %s\n", figure != NULL ? "race.svg and " : "",
          option_text(invocation, "out", NULL));
}

static void check_field(const Invocation *invocation, const Task *task) {
  const bool takes_all = task->outline.of_kernels || option_given(invocation, "kernel");
  const size_t named = solution_names(invocation).count;
  const size_t count = named == 0 && takes_all ? task->outline.impls.count : named;
  if (count > MOST_COMPETITORS) {
    fail(EXIT_TROUBLE, "a race takes at most %d solutions", MOST_COMPETITORS);
  }
  if (count < 2) {
    require_operands(invocation, 3);
  }
}

static ExitCode run_race(const Invocation *invocation) {
  Task *const task = select_solutions_or_kernels(invocation);
  check_field(invocation, task);
  const char *const folder = option_text(invocation, "out", NULL);
  const double seconds = option_positive(invocation, "seconds", 0);
  Output output = {0};
  if (folder != NULL) {
    output = open_for_figures(folder, "race.json");
    output_claim(folder, WORDS("race.svg"));
  }
  if (option_values(invocation, "n").count > 1) {
    refuse_options(invocation, "input", "cannot be used with more than one --n");
  }
  Sweep sweep = {0};
  enter_competitors(invocation, task, &sweep.entry);
  const Lengths lengths = option_lengths(invocation, &sweep.entry);
  sweep.entry.seconds = seconds / (double)lengths.count;
  const RaceFaults faults = run_until_sound(invocation, task, &sweep, lengths);
  if (sweep.sizes.count == 0) {
    exit_on_error(task->error);
    report_only_faults(invocation, faults);
    return EXIT_CHECK_FAILED;
  }
  report_outcome(invocation, &sweep, lengths.count > 1, faults, &output);
  exit_on_error(task->error);
  if (faults.count > 0) {
    return EXIT_CHECK_FAILED;
  }
  return ANY(size, sweep_winners(&sweep), size.name != NULL) ? EXIT_FINE : EXIT_TOO_CLOSE;
}

const Subcommand race_command = {
    .name = "race",
    .operands = "PROBLEM [A] [B]...",
    .summary = "Find the fastest of two or more solutions, or see whether an edit helped",
    .example = "headroom race tva fenwick@HEAD fenwick",
    .options = {INPUT_OPTIONS,
                {"n", "N...", "the size of the generated inputs; with several, who wins at which"},
                {"seconds", "SECONDS", "stop timing after about this many seconds (default 7)"},
                KERNEL_OPTION,
                {"out", "DIR", "also write a figure, race.svg, and race.json"},
                BUILD_OPTIONS,
                CLONE_OPTION,
                JSON_OPTION},
    .takes_test_alone = true,
    .run = run_race,
};
