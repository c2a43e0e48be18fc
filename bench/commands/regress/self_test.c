// The gate measuring itself: false alarms on unchanged code, and injected faults caught.
#include <math.h>

#include "commands/regress/gate.h"
#include "commands/regress/injections.h"
#include "commands/regress/sample_library.h"
#include "random.h"

enum { UNCHANGED_PER_INJECTION = 3 };

typedef struct Score {
  const Injection *injection;
  GateRows rows; // of one shape each, that suit it, which it takes in turn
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
static GateRows shuffled_rows(GateRows given) {
  Random random = {(uint64_t)(seconds_now() * 1e9)};
  GateRows rows = {0};
  FOR_EACH(row, given) {
    if (!answers_rightly(row)) {
      progress_clear();
      fprintf(stderr, "left out: %s: %s\n", row->name, printable(row->findings.items->text));
      continue;
    }
    FOR_EACH(costs, row->shapes) {
      APPEND(rows, *row);
      const size_t place = random_next(&random) % rows.count;
      rows.items[rows.count - 1] = rows.items[place];
      rows.items[place] = one_shape_of(row, *costs);
    }
  }
  return rows;
}

// The sample library is left out for a filter, and for a user's problem that is no library's.
static GateRows rows_to_try(const Gate *gate) {
  const Pairing *const pairing = &gate->pairing;
  GateRows rows = pairing->rows;
  const bool is_whole = gate->project.sources.count > 0 && pairing->filter == NULL;
  const GateRow *const sample =
      is_whole || gate->project.in_library != NULL ? sample_library_row(gate->project.error) : NULL;
  if (sample != NULL) {
    APPEND(rows, *sample);
  }
  return rows;
}

static SelfTest plan_trials(const Gate *gate) {
  const GateRows rows = shuffled_rows(rows_to_try(gate));
  SelfTest test = {0};
  for (const Injection *injection = injections; injection < injections + injection_count;
       injection++) {
    const Score score = {.injection = injection,
                         .rows = FILTER(GateRows, row, rows, injection->suits(&row))};
    if (score.rows.count > 0) {
      APPEND(test.scores, score);
    }
  }
  return test;
}

static const char *show_size(const Injection *injection, double size) {
  if (isnan(size)) {
    return "-";
  }
  return injection->check == CHECK_MEMORY ? show_rise(size) : show_change(size);
}

static void run_trial(Score *score) {
  const Injection *const injection = score->injection;
  const GateRow *const model = &score->rows.items[score->trials++ % score->rows.count];
  GateRow row = one_shape_of(model, *model->shapes.items);
  injection->run(&row);
  const bool is_fault = injection->aim_percent > 0;
  const bool alarm = is_fault ? row_has_fault(&row, injection->check) : row.findings.count > 0;
  const double size = measured_change(row.shapes.items, injection->check);
  score->alarms += alarm;
  if (!isnan(size)) {
    APPEND(score->sizes, size);
  }
  if (alarm && !is_fault) {
    APPEND(score->surprises, format("false alarm: %s: %s", row.name, row.findings.items[0].text));
  } else if (!alarm && is_fault) {
    APPEND(score->surprises, format("missed: %s on %s, seen as %s", row.name,
                                    row.shapes.items->shape, show_size(injection, size)));
  }
}

// The sample library is only counted, so more trials of it would say the same again.
static bool is_due(const Score *score, size_t round) {
  enum { MOST_SAMPLE_TRIALS = 10 };
  if (is_of_sample_library(score->rows.items) && score->trials == MOST_SAMPLE_TRIALS) {
    return false;
  }
  return score->injection == injections || round % UNCHANGED_PER_INJECTION == 0;
}

static SelfTest run_trials(const Gate *gate, size_t trials, double deadline) {
  static const char STAGE[] = "running trials";
  SelfTest test = plan_trials(gate);
  if (test.scores.count == 0) {
    set_error(gate->project.error, "nothing to compare: no row runs here");
  }
  progress_stage(STAGE);
  for (size_t i = 0; i < trials && !test.out_of_time && !has_error(gate->project.error); i++) {
    FOR_EACH(score, test.scores) {
      if (is_due(score, i)) {
        run_trial(score);
      }
    }
    progress_rename(STAGE);
    progress_step(i + 1, trials);
    test.out_of_time = i + 1 < trials && seconds_now() > deadline;
  }
  progress_clear();
  return test;
}

static bool meets_aim(const Score *score) {
  const size_t aim = score->injection->aim_percent;
  return aim == 0 ? score->alarms == 0 : 100 * score->alarms >= aim * score->trials;
}

static bool passed(const SelfTest *test) { return !ANY(score, test->scores, !meets_aim(&score)); }

static const char *show_sizes(const Score *score) {
  const Samples sizes = score->sizes;
  return sizes.count == 0 ? "-"
                          : format("%s (%s to %s)", show_size(score->injection, median(sizes)),
                                   show_size(score->injection, quantile(sizes, 0)),
                                   show_size(score->injection, quantile(sizes, 1)));
}

static void print_scores(const SelfTest *test) {
  Table table = {0};
  TABLE_ROW(table, "trial", "result", ">trials", ">alarms", ">aim", ">change seen: median (range)");
  FOR_EACH(score, test->scores) {
    TABLE_ROW(table, score->injection->name, meets_aim(score) ? "ok" : "FAIL",
              format("%zu", score->trials), format("%zu", score->alarms),
              format("%zu%%", score->injection->aim_percent), show_sizes(score));
    FOR_EACH(surprise, score->surprises) {
      printf("%s\n", printable(*surprise));
    }
  }
  table_print(&table, stdout);
  if (!ANY(score, test->scores, score.injection->aim_percent > 0)) {
    fputs("headroom cannot add faults to these programs, so only false alarms were measured.\n",
          stdout);
  }
  if (test->out_of_time) {
    fputs("Time ran out before all the trials were done.\n", stdout);
  }
}

static json_t *score_json(const Score *score) {
  const bool has_ratio = score->sizes.count > 0 && score->injection->check != CHECK_MEMORY;
  return json_pack("{ss sI sI sI so}", "trial", score->injection->name, "aim_percent",
                   (json_int_t)score->injection->aim_percent, "trials", (json_int_t)score->trials,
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
  if (!passed(&test)) {
    return EXIT_CHECK_FAILED;
  }
  return test.out_of_time ? EXIT_TOO_CLOSE : EXIT_FINE;
}
