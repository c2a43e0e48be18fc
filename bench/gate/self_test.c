// The gate measuring itself: false alarms on unchanged code, and slowdowns of known size caught.
#include <math.h>

#include "gate/gate.h"

enum { EXTRA_INSTRUCTION_PERCENT = 3, EXTRA_TIME_PERCENT = 20, UNCHANGED_PER_SLOWDOWN = 3 };

typedef enum Edit { EDIT_NONE, EDIT_INSTRUCTIONS, EDIT_TIME, EDITS } Edit;

typedef struct Score {
  size_t trials;
  size_t alarms;
  Samples sizes;   // the ratio that the gate saw in each trial
  Words surprises; // the false alarms, or the misses
} Score;

typedef struct SelfTest {
  Score scores[EDITS];
  bool out_of_time;
} SelfTest;

static const struct {
  const char *name;
  size_t least_percent; // of alarms
  size_t most_percent;
} aims[EDITS] = {
    {"unchanged code", 0, 0},
    {"3% more instructions", 100, 100},
    {"20% more time, no more instructions", 95, 100},
};

// A trial covers one kernel on one shape: a duel cut down to that, with no findings yet.
static Duel fresh_trial(const Duel *duel, Figures figures) {
  Duel trial = *duel;
  trial.shapes.count = trial.findings.count = 0;
  APPEND(trial.shapes, figures);
  return trial;
}

static Duel run_unchanged(const Duel *planned) {
  Duel trial = fresh_trial(planned, planned->shapes.items[0]);
  DuelCheck *const checks[] = {check_answers, check_counts, check_memory, check_time};
  for (size_t i = 0; i < COUNT_OF(checks); i++) {
    checks[i](&trial, trial.shapes.items);
  }
  return trial;
}

// Repeats one check of an unchanged trial, with the tree's probe slowed.
static Duel run_slowed(const Duel *unchanged, DuelCheck *check, const char *option, double amount) {
  Duel trial = fresh_trial(unchanged, unchanged->shapes.items[0]);
  trial.programs[TREE] = part_with(trial.programs[TREE], option, amount);
  check(&trial, trial.shapes.items);
  return trial;
}

// The compiler decides what a turn of the probe's empty loop costs.
static double spins_for(const Duel *unchanged) {
  enum { SPINS = 1000000 };
  static double cost;
  if (cost == 0) {
    const Tally tally = run_slowed(unchanged, check_counts, "--spin", SPINS).shapes.items->large;
    cost = ((double)tally.instructions[TREE] - (double)tally.instructions[BASE]) / SPINS;
  }
  return (double)unchanged->shapes.items->large.instructions[BASE] * EXTRA_INSTRUCTION_PERCENT /
         100 / cost;
}

static void record(SelfTest *test, Edit kind, Duel trial) {
  Score *const score = &test->scores[kind];
  const Figures *const figures = trial.shapes.items;
  const bool by_count = kind == EDIT_INSTRUCTIONS;
  const double size = by_count ? instruction_ratio(figures) : time_ratio(figures);
  const bool alarm = kind == EDIT_NONE
                         ? trial.findings.count > 0
                         : duel_has_fault(&trial, by_count ? CHECK_INSTRUCTIONS : CHECK_TIME);
  score->trials++;
  score->alarms += alarm;
  if (!isnan(size)) {
    APPEND(score->sizes, size);
  }
  if (alarm && kind == EDIT_NONE) {
    APPEND(score->surprises,
           format("false alarm: %s: %s", trial.name, trial.findings.items[0].text));
  } else if (!alarm && kind != EDIT_NONE) {
    APPEND(score->surprises,
           format("missed: %s on %s, seen as %s", trial.name, figures->shape, show_change(size)));
  }
}

static Duels plan_trials(const Match *match) {
  Duels planned = {0};
  FOR_EACH(duel, match->duels) {
    for (size_t i = 0; i < duel->shapes.count && duel->programs[TREE]->part == PART_KERNEL; i++) {
      APPEND(planned, fresh_trial(duel, duel->shapes.items[i]));
    }
  }
  if (planned.count == 0) {
    fail(EXIT_TROUBLE, "nothing to compare: no kernel runs here");
  }
  return planned;
}

static SelfTest run_trials(const Match *match, size_t trials, double deadline) {
  const Duels planned = plan_trials(match);
  SelfTest test = {0};
  Duels timed = {0}; // the unchanged trials so far, which the slowed ones repeat in turn
  Duels counted = {0};
  progress_stage("running trials", 1);
  for (size_t i = 0; i < trials && !test.out_of_time; i++) {
    const Duel unchanged = run_unchanged(&planned.items[i % planned.count]);
    record(&test, EDIT_NONE, unchanged);
    APPEND(timed, unchanged);
    if (unchanged.shapes.items->large.length > 0) {
      APPEND(counted, unchanged);
    }
    const size_t turn = i / UNCHANGED_PER_SLOWDOWN;
    if (i % UNCHANGED_PER_SLOWDOWN == 0) {
      record(&test, EDIT_TIME,
             run_slowed(&timed.items[turn], check_time, "--stall", EXTRA_TIME_PERCENT));
    }
    if (i % UNCHANGED_PER_SLOWDOWN == 0 && counted.count > 0) {
      const Duel *const model = &counted.items[turn % counted.count];
      record(&test, EDIT_INSTRUCTIONS, run_slowed(model, check_counts, "--spin", spins_for(model)));
    }
    progress_step(i + 1, trials);
    test.out_of_time = i + 1 < trials && seconds_now() > deadline;
  }
  progress_clear();
  return test;
}

static bool meets_aim(const SelfTest *test, Edit kind) {
  const Score *const score = &test->scores[kind];
  return score->trials > 0 && 100 * score->alarms >= aims[kind].least_percent * score->trials &&
         100 * score->alarms <= aims[kind].most_percent * score->trials;
}

static bool passed(const SelfTest *test) {
  return meets_aim(test, EDIT_NONE) && meets_aim(test, EDIT_INSTRUCTIONS) &&
         meets_aim(test, EDIT_TIME);
}

static const char *show_sizes(Samples sizes) {
  return sizes.count == 0
             ? "-"
             : format("%s (%s to %s)", show_change(median(sizes)), show_change(quantile(sizes, 0)),
                      show_change(quantile(sizes, 1)));
}

static void print_scores(const SelfTest *test) {
  Table table = {0};
  TABLE_ROW(table, "trial", "result", ">trials", ">alarms", ">aim", ">change seen: median (range)");
  for (Edit kind = EDIT_NONE; kind < EDITS; kind++) {
    const Score *const score = &test->scores[kind];
    TABLE_ROW(table, aims[kind].name, meets_aim(test, kind) ? "ok" : "FAIL",
              format("%zu", score->trials), format("%zu", score->alarms),
              format("%zu%%", aims[kind].least_percent), show_sizes(score->sizes));
    FOR_EACH(surprise, score->surprises) {
      printf("%s\n", printable(*surprise));
    }
  }
  table_print(&table, stdout);
  if (test->out_of_time) {
    fputs("Time ran out before all the trials were done.\n", stdout);
  }
}

static const char *scores_json(const SelfTest *test) {
  json_t *const scores = json_array();
  for (Edit kind = EDIT_NONE; kind < EDITS; kind++) {
    const Score *const score = &test->scores[kind];
    json_array_append_new(
        scores,
        json_pack("{ss sI sI so}", "trial", aims[kind].name, "trials", (json_int_t)score->trials,
                  "alarms", (json_int_t)score->alarms, "median_ratio",
                  json_measure(score->sizes.count > 0 ? median(score->sizes) : NAN)));
  }
  return json_finish(json_pack("{si sb sb so}", "format", 1, "passed", passed(test), "out_of_time",
                               test->out_of_time, "scores", scores));
}

ExitCode self_test(const Match *match, size_t trials, double deadline, bool as_json) {
  const SelfTest test = run_trials(match, trials, deadline);
  if (as_json) {
    fputs(scores_json(&test), stdout);
  } else {
    print_scores(&test);
  }
  return !passed(&test) ? EXIT_CHECK_FAILED : test.out_of_time ? EXIT_TOO_CLOSE : EXIT_FINE;
}
