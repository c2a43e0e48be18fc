// The inputs on which a library's test is compared. To count its largest would take minutes.
#include <string.h>

#include "commands/regress/checks.h"
#include "process/pool.h"

// valgrind takes some fifty times as long. It may have the second, if all else is minor.
static const double USUAL_COUNTED_MS = 150;
static const double MOST_COUNTED_MS = 500;

// valgrind's start takes as long as it needs for a run of this length.
static const double VALGRIND_START_MS = 10;

// One run of each side can show no less than this, and only on a test that takes this long.
static const double SUSPECT_RATIO = 1.3;
static const double LEAST_SUSPECT_MS = 5;

static void screen_cell(void *cells, size_t index) { screen(((Cell **)cells)[index]); }

static void screen_cells(const GateRow *row, Cells cells) {
  pool_run((Jobs){.job = screen_cell,
                  .context = (void *)cells.items,
                  .count = cells.count,
                  .memory_kib = row->tasks[TREE]->outline.limits.memory_kib});
}

static Cells slowest_first_among(Cells results) {
  const Cells finished = FILTER(Cells, cell, results, record_is_timed(&cell->record));
  SORT_BY(cell, finished, -cell_ms(cell));
  return finished;
}

// A suite ends at its first test that is too slow. A smaller one can still show where the time
// goes.
static Cells finished_runs(const GateRow *row) {
  Cells rest = {0};
  FOR_EVERY(test, row->suite.tests) {
    if (result_on(&row->suite, test->name) == NULL) {
      Cell *const cell = row_cell(row, TREE, test);
      cell->rules.stop_ms = USUAL_COUNTED_MS;
      APPEND(rest, cell);
    }
  }
  screen_cells(row, rest);
  APPEND_ALL(rest, row->suite.results);
  return slowest_first_among(FILTER(Cells, cell, rest, cell_verdict(cell) <= VERDICT_BORDERLINE));
}

// "random" for random_03.
static const char *kind_of(const Case *test) {
  size_t length = strlen(test->name);
  while (length > 0 && strchr("0123456789_-", test->name[length - 1]) != NULL) {
    length--;
  }
  return length > 0 ? copy_text(test->name, length) : test->name;
}

Cells slowest_of_each_kind(Cells results) {
  Words kinds = {0};
  Cells slowest = {0};
  FOR_EVERY(cell, slowest_first_among(results)) {
    if (!words_contain(kinds, kind_of(cell->test))) {
      APPEND(kinds, kind_of(cell->test));
      APPEND(slowest, cell);
    }
  }
  return slowest;
}

// An edit may slow down one kind of input only, so the base is tried on each. Gives the run that
// lost most against it, or NULL.
static const Cell *find_slowed_run(const GateRow *row, Cells runs) {
  const Cells tried =
      FILTER(Cells, cell, slowest_of_each_kind(runs), cell_ms(cell) >= LEAST_SUSPECT_MS);
  Cells base = {0};
  FOR_EVERY(cell, tried) {
    Case *const unchecked = NEW(Case, *cell->test);
    unchecked->checker = NULL;
    Cell *const old = row_cell(row, BASE, unchecked);
    old->rules.stop_ms = cell_ms(cell);
    APPEND(base, old);
  }
  screen_cells(row, base);
  const Cell *slowed = NULL;
  double most_lost_ms = 0;
  for (size_t i = 0; i < tried.count; i++) {
    const double lost_ms = cell_ms(tried.items[i]) - SUSPECT_RATIO * cell_ms(base.items[i]);
    if (record_is_timed(&base.items[i]->record) && lost_ms > most_lost_ms) {
      slowed = tried.items[i];
      most_lost_ms = lost_ms;
    }
  }
  return slowed;
}

// NULL if even the shortest takes too long.
static const Cell *run_to_count(Cells slowest_first) {
  size_t first = 0;
  while (first < slowest_first.count && cell_ms(slowest_first.items[first]) > USUAL_COUNTED_MS) {
    first++;
  }
  const Cell *const usual = first < slowest_first.count ? slowest_first.items[first] : NULL;
  const bool is_minor = usual == NULL || cell_ms(usual) < MINOR_SHARE * USUAL_COUNTED_MS;
  return is_minor && first > 0 && cell_ms(slowest_first.items[first - 1]) <= MOST_COUNTED_MS
             ? slowest_first.items[first - 1]
             : usual;
}

static void add_input(GateRow *row, const Cell *cell, bool is_counted) {
  if (cell != NULL && find_named(NAMED(row->shapes), cell->test->name) == NULL) {
    APPEND(row->shapes,
           (Costs){.shape = cell->test->name, .length = row->length, .is_too_long = !is_counted});
  }
}

const Case *test_to_count(Cells results) {
  const Cell *const counted = run_to_count(slowest_first_among(results));
  return counted != NULL ? counted->test : NULL;
}

void choose_few_inputs(GateRow *row) {
  row->shapes = (CostsList){0};
  const Cells runs = record_failed(&row->suite.decisive->record) ? (Cells){0} : finished_runs(row);
  if (runs.count == 0) {
    return;
  }
  const Cell *const counted = row->countable ? run_to_count(runs) : NULL;
  const Cell *const slowest = runs.items[0];
  add_input(row, counted, true);
  if (row->tasks[TREE]->library->has_unit_tests) {
    add_input(row, counted == NULL ? slowest : NULL, false);
  } else {
    const Cell *const slowed = find_slowed_run(row, runs);
    add_input(row, slowed, slowed != NULL && cell_ms(slowed) <= USUAL_COUNTED_MS);
    add_input(row, slowest, false);
    row->other_kinds =
        slowest_of_each_kind(FILTER(Cells, cell, runs, cell_ms(cell) <= USUAL_COUNTED_MS));
  }
  // Where counts say little about its slowest tests, it is timed whatever the options.
  const bool tells_little = counted == NULL || cell_ms(counted) < MINOR_SHARE * cell_ms(slowest);
  row->partly_counted |= tells_little;
  row->needs_timing |= tells_little;
}

void add_other_kinds(GateRow *row, bool missed) {
  double left_ms = USUAL_COUNTED_MS;
  FOR_EVERY(cell, row->other_kinds) {
    const Costs *const known = find_named(NAMED(row->shapes), cell->test->name);
    if (!missed && known != NULL && !known->is_too_long) {
      left_ms -= cell_ms(cell);
    }
  }
  FOR_EVERY(cell, row->other_kinds) {
    const double cost_ms = cell_ms(cell) + VALGRIND_START_MS;
    if (cell_ms(cell) >= LEAST_SUSPECT_MS && cell_ms(cell) <= left_ms &&
        find_named(NAMED(row->shapes), cell->test->name) == NULL) {
      APPEND(row->shapes,
             (Costs){.shape = cell->test->name, .length = row->length, .is_extra = true});
      left_ms -= cost_ms;
    }
  }
}
