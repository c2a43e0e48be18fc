// The gate measuring itself: false alarms on unchanged code, and planted faults caught.
#include <math.h>

#include "gate/gate.h"
#include "gate/plants.h"
#include "random.h"

enum { UNCHANGED_PER_PLANT = 3 };

typedef struct Score {
  const Plant *plant;
  GateRows cells; // that suit it, which it takes in turn
  size_t trials;
  size_t alarms;
  Samples sizes;   // the change that the gate saw in each trial
  Words surprises; // the false alarms, or the misses
} Score;

typedef struct SelfTest {
  LIST_OF(Score) scores;
  bool out_of_time;
} SelfTest;

// An alarm on a row that is wrong would be no false one.
static bool answers_rightly(GateRow *row) {
  row->unchanged = false;
  check_answers(row);
  return row->findings.count == 0;
}

// Every row on every shape, in a new order each time, so that several short runs cover more.
static GateRows shuffled_cells(const Pairing *pairing) {
  Random random = {(uint64_t)(seconds_now() * 1e9)};
  GateRows cells = {0};
  FOR_EACH(row, pairing->rows) {
    if (!answers_rightly(row)) {
      progress_clear();
      fprintf(stderr, "left out: %s: %s\n", row->name, printable(row->findings.items->text));
      continue;
    }
    FOR_EACH(figures, row->shapes) {
      APPEND(cells, *row);
      const size_t place = random_next(&random) % cells.count;
      cells.items[cells.count - 1] = cells.items[place];
      cells.items[place] = cell_of_row(row, *figures);
    }
  }
  return cells;
}

static SelfTest plan_trials(const Pairing *pairing) {
  const GateRows cells = shuffled_cells(pairing);
  SelfTest test = {0};
  for (const Plant *plant = plants; plant < plants + plant_count; plant++) {
    const Score score = {plant, .cells = FILTER(GateRows, cell, cells, plant->suits(&cell))};
    if (score.cells.count > 0) {
      APPEND(test.scores, score);
    }
  }
  return test;
}

static const char *show_size(const Plant *plant, double size) {
  return isnan(size) ? "-" : plant->check == CHECK_MEMORY ? show_rise(size) : show_change(size);
}

static void run_trial(Score *score) {
  const Plant *const plant = score->plant;
  const GateRow *const model = &score->cells.items[score->trials++ % score->cells.count];
  GateRow cell = cell_of_row(model, *model->shapes.items);
  plant->run(&cell);
  const bool planted = plant->aim_percent > 0;
  const bool alarm = planted ? row_has_fault(&cell, plant->check) : cell.findings.count > 0;
  const double size = measured_change(cell.shapes.items, plant->check);
  score->alarms += alarm;
  if (!isnan(size)) {
    APPEND(score->sizes, size);
  }
  if (alarm && !planted) {
    APPEND(score->surprises, format("false alarm: %s: %s", cell.name, cell.findings.items[0].text));
  } else if (!alarm && planted) {
    APPEND(score->surprises, format("missed: %s on %s, seen as %s", cell.name,
                                    cell.shapes.items->shape, show_size(plant, size)));
  }
}

static SelfTest run_trials(const Gate *gate, size_t trials, double deadline) {
  SelfTest test = plan_trials(&gate->pairing);
  if (test.scores.count == 0) {
    set_error(gate->project.error, "nothing to compare: no row runs here");
  }
  progress_stage("running trials");
  for (size_t i = 0; i < trials && !test.out_of_time && !has_error(gate->project.error); i++) {
    FOR_EACH(score, test.scores) {
      if (score->plant == plants || i % UNCHANGED_PER_PLANT == 0) {
        run_trial(score);
      }
    }
    progress_step(i + 1, trials);
    test.out_of_time = i + 1 < trials && seconds_now() > deadline;
  }
  progress_clear();
  return test;
}

static bool meets_aim(const Score *score) {
  const size_t aim = score->plant->aim_percent;
  return aim == 0 ? score->alarms == 0 : 100 * score->alarms >= aim * score->trials;
}

static bool passed(const SelfTest *test) { return !ANY(score, test->scores, !meets_aim(&score)); }

static const char *show_sizes(const Score *score) {
  const Samples sizes = score->sizes;
  return sizes.count == 0 ? "-"
                          : format("%s (%s to %s)", show_size(score->plant, median(sizes)),
                                   show_size(score->plant, quantile(sizes, 0)),
                                   show_size(score->plant, quantile(sizes, 1)));
}

static void print_scores(const SelfTest *test) {
  Table table = {0};
  TABLE_ROW(table, "trial", "result", ">trials", ">alarms", ">aim", ">change seen: median (range)");
  FOR_EACH(score, test->scores) {
    TABLE_ROW(table, score->plant->name, meets_aim(score) ? "ok" : "FAIL",
              format("%zu", score->trials), format("%zu", score->alarms),
              format("%zu%%", score->plant->aim_percent), show_sizes(score));
    FOR_EACH(surprise, score->surprises) {
      printf("%s\n", printable(*surprise));
    }
  }
  table_print(&table, stdout);
  if (!ANY(score, test->scores, score.plant->aim_percent > 0)) {
    fputs("headroom cannot add faults to these programs, so only false alarms were measured.\n",
          stdout);
  }
  if (test->out_of_time) {
    fputs("Time ran out before all the trials were done.\n", stdout);
  }
}

static json_t *score_json(const Score *score) {
  const bool has_ratio = score->sizes.count > 0 && score->plant->check != CHECK_MEMORY;
  return json_pack("{ss sI sI sI so}", "trial", score->plant->name, "aim_percent",
                   (json_int_t)score->plant->aim_percent, "trials", (json_int_t)score->trials,
                   "alarms", (json_int_t)score->alarms, "median_ratio",
                   json_measure(has_ratio ? median(score->sizes) : NAN));
}

ExitCode self_test(const Gate *gate, size_t trials, double deadline, bool as_json) {
  const SelfTest test = run_trials(gate, trials, deadline);
  if (has_error(gate->project.error)) {
    return EXIT_TROUBLE;
  }
  if (as_json) {
    json_t *const scores = JSON_ARRAY(score, test.scores, score_json(score));
    print_json(json_pack("{si sb sb so}", "format", 1, "passed", passed(&test), "out_of_time",
                         test.out_of_time, "scores", scores));
  } else {
    print_scores(&test);
  }
  return !passed(&test) ? EXIT_CHECK_FAILED : test.out_of_time ? EXIT_TOO_CLOSE : EXIT_FINE;
}
