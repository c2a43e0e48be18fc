#include "gate/self_test.h"

#include <math.h>

#include "base/json.h"
#include "base/progress.h"
#include "gate/checks.h"

enum { EXTRA_INSTRUCTION_PERCENT = 3, EXTRA_TIME_PERCENT = 20, UNCHANGED_PER_SLOWDOWN = 3 };

static const struct {
  const char *name;
  size_t least_percent; // of alarms
  size_t most_percent;
} aims[TRIAL_KINDS] = {
    {"unchanged code", 0, 0},
    {"3% more instructions", 100, 100},
    {"20% more time, no more instructions", 95, 100},
};

// A trial covers one kernel on one shape: a row cut down to that, with no findings yet.
static Row fresh_trial(const Row *row, Figures figures) {
  Row trial = {row->subject, .countable = row->countable};
  APPEND(trial.shapes, figures);
  return trial;
}

static Row run_unchanged(const Match *match, const Row *planned) {
  Row trial = fresh_trial(planned, planned->shapes.items[0]);
  RowCheck *const checks[] = {check_answers, check_counts, check_memory, check_time};
  for (size_t i = 0; i < sizeof checks / sizeof checks[0]; i++) {
    checks[i](match, &trial, trial.shapes.items);
  }
  return trial;
}

// Repeats one check of an unchanged trial, with the tree's probe slowed.
static Row run_slowed(const Match *match, const Row *unchanged, RowCheck *check, const char *option,
                      double amount) {
  Match slowed = *match;
  slowed.builds[TREE].handicap = WORDS(option, format("%.0f", amount));
  Row trial = fresh_trial(unchanged, unchanged->shapes.items[0]);
  check(&slowed, &trial, trial.shapes.items);
  return trial;
}

// The compiler decides what a turn of the probe's empty loop costs.
static double instructions_per_spin(const Match *match, const Row *unchanged) {
  enum { SPINS = 1000000 };
  const Tally tally =
      run_slowed(match, unchanged, check_counts, "--spin", SPINS).shapes.items->large;
  return ((double)tally.instructions[TREE] - (double)tally.instructions[BASE]) / SPINS;
}

static void record(SelfTest *test, TrialKind kind, const Row *trial) {
  Score *const score = &test->scores[kind];
  const Figures *const figures = trial->shapes.items;
  const bool by_count = kind == TRIAL_INSTRUCTIONS;
  const double size = by_count ? instruction_ratio(figures) : time_ratio(figures);
  const bool alarm = kind == TRIAL_UNCHANGED
                         ? trial->findings.count > 0
                         : row_has_fault(trial, by_count ? CHECK_INSTRUCTIONS : CHECK_TIME);
  score->trials++;
  score->alarms += alarm;
  if (!isnan(size)) {
    APPEND(score->sizes, size);
  }
  if (alarm && kind == TRIAL_UNCHANGED) {
    APPEND(score->surprises,
           format("false alarm: %s: %s", trial->subject.row, trial->findings.items[0].text));
  } else if (!alarm && kind != TRIAL_UNCHANGED) {
    APPEND(score->surprises, format("missed: %s on %s, seen as %s", trial->subject.row,
                                    figures->shape, show_change(size)));
  }
}

static Rows plan_trials(const Match *match) {
  Rows planned = {0};
  FOR_EACH(row, match->rows) {
    for (size_t i = 0; i < row->shapes.count && row->subject.kind == KIND_KERNEL; i++) {
      APPEND(planned, fresh_trial(row, row->shapes.items[i]));
    }
  }
  if (planned.count == 0) {
    fail(EXIT_TROUBLE, "nothing to compare: no kernel runs here");
  }
  return planned;
}

SelfTest self_test_run(const Match *match, size_t trials, double deadline) {
  const Rows planned = plan_trials(match);
  SelfTest test = {0};
  Rows timed = {0}; // the unchanged trials so far, which the slowed ones repeat in turn
  Rows counted = {0};
  double spin_cost = 0;
  progress_begin(1);
  progress_stage("running trials", 1);
  for (size_t i = 0; i < trials && !test.out_of_time; i++) {
    const Row unchanged = run_unchanged(match, &planned.items[i % planned.count]);
    record(&test, TRIAL_UNCHANGED, &unchanged);
    APPEND(timed, unchanged);
    if (unchanged.shapes.items->large.length > 0) {
      APPEND(counted, unchanged);
    }
    const size_t turn = i / UNCHANGED_PER_SLOWDOWN;
    if (i % UNCHANGED_PER_SLOWDOWN == 0) {
      const Row stalled =
          run_slowed(match, &timed.items[turn], check_time, "--stall", EXTRA_TIME_PERCENT);
      record(&test, TRIAL_TIME, &stalled);
    }
    if (i % UNCHANGED_PER_SLOWDOWN == 0 && counted.count > 0) {
      const Row *const model = &counted.items[turn % counted.count];
      spin_cost = spin_cost > 0 ? spin_cost : instructions_per_spin(match, model);
      const double extra =
          (double)model->shapes.items->large.instructions[BASE] * EXTRA_INSTRUCTION_PERCENT / 100;
      const Row spun = run_slowed(match, model, check_counts, "--spin", extra / spin_cost);
      record(&test, TRIAL_INSTRUCTIONS, &spun);
    }
    progress_step(i + 1, trials);
    test.out_of_time = i + 1 < trials && seconds_now() > deadline;
  }
  progress_clear();
  return test;
}

static bool meets_aim(const SelfTest *test, TrialKind kind) {
  const Score *const score = &test->scores[kind];
  return score->trials > 0 && 100 * score->alarms >= aims[kind].least_percent * score->trials &&
         100 * score->alarms <= aims[kind].most_percent * score->trials;
}

bool self_test_passed(const SelfTest *test) {
  return meets_aim(test, TRIAL_UNCHANGED) && meets_aim(test, TRIAL_INSTRUCTIONS) &&
         meets_aim(test, TRIAL_TIME);
}

static const char *show_sizes(Samples sizes) {
  return sizes.count == 0
             ? "-"
             : format("%s (%s to %s)", show_change(median(sizes)), show_change(quantile(sizes, 0)),
                      show_change(quantile(sizes, 1)));
}

void self_test_print(const SelfTest *test, FILE *stream) {
  Table table = {0};
  TABLE_ROW(table, "trial", "result", ">trials", ">alarms", ">aim", ">change seen: median (range)");
  for (TrialKind kind = TRIAL_UNCHANGED; kind < TRIAL_KINDS; kind++) {
    const Score *const score = &test->scores[kind];
    TABLE_ROW(table, aims[kind].name, meets_aim(test, kind) ? "ok" : "FAIL",
              format("%zu", score->trials), format("%zu", score->alarms),
              format("%zu%%", aims[kind].least_percent), show_sizes(score->sizes));
    FOR_EACH(surprise, score->surprises) {
      fprintf(stream, "%s\n", printable(*surprise));
    }
  }
  table_print(&table, stream);
  if (test->out_of_time) {
    fputs("Time ran out before all the trials were done.\n", stream);
  }
}

const char *self_test_json(const SelfTest *test) {
  json_t *const scores = json_array();
  for (TrialKind kind = TRIAL_UNCHANGED; kind < TRIAL_KINDS; kind++) {
    const Score *const score = &test->scores[kind];
    json_array_append_new(
        scores,
        json_pack("{ss sI sI so}", "trial", aims[kind].name, "trials", (json_int_t)score->trials,
                  "alarms", (json_int_t)score->alarms, "median_ratio",
                  json_measure(score->sizes.count > 0 ? median(score->sizes) : NAN)));
  }
  return json_finish(json_pack("{si sb sb so}", "format", 1, "passed", self_test_passed(test),
                               "out_of_time", test->out_of_time, "scores", scores));
}
