// Every pair on every max-size shape: once to screen it, and then in interleaved rounds wherever
// more samples decide something.
#include <math.h>

#include "base/progress.h"
#include "study/cell.h"

enum { FULL_ROUNDS = 15, TIMING_ROUNDS = 21, SOME_ROUNDS = 5, FEW_ROUNDS = 3 };
enum { CATCH_UP_ROUNDS = 8, SCREENING_STEPS = 3 };
static const double NEAR = 1.5; // of a limit, on either side

static bool is_pair(const Cell *cell) { return cell->row->key.kind == KIND_PROGRAM; }

static Cells plan_cells(Study *study, const Kit *kit, const Subject *subject) {
  Cells cells = {0};
  APPEND(cells, cell_create(study, kit, subject_key(subject, KIND_FLOOR, FLOOR_START, NULL)));
  APPEND(cells, cell_create(study, kit, subject_key(subject, KIND_FLOOR, FLOOR_READ, NULL)));
  FOR_EACH(impl, subject->impls) {
    // The fastest readers first: if an implementation is hopeless with them, it is with any.
    for (size_t i = reader_count; i-- > 0;) {
      Key key = subject_key(subject, KIND_PROGRAM, impl->name, readers[i].name);
      FOR_EACH(shape, subject->shapes) {
        key.shape = shape->name;
        if (study_wants(study, key) &&
            (!study->results.quick || same_text(key.shape, subject->timing_shape))) {
          APPEND(cells, cell_create(study, kit, key));
        }
      }
    }
  }
  return cells;
}

static bool hopeless_with_faster_reader(Cells cells, const Cell *cell) {
  FOR_EACH(other, cells) {
    if (other->row->status == STATUS_STOPPED && other->pair.impl == cell->pair.impl &&
        same_text(other->row->key.reader, default_pair(cell->pair.kit).reader->name) &&
        other->pair.reader != cell->pair.reader) {
      return true;
    }
  }
  return false;
}

static void screen(Study *study, Cells cells, size_t steps) {
  FOR_EACH(cell, cells) {
    if (cell->row->status == STATUS_OK && hopeless_with_faster_reader(cells, cell)) {
      cell->row->status = STATUS_NOT_RETRIED;
    }
    cell_sample(study, cell, 0);
    progress_step((size_t)(cell - cells.items) * SCREENING_STEPS / cells.count, steps);
  }
}

static double time_of(const Study *study, const Cell *cell) {
  (void)study;
  return row_is_timed(cell->row) ? median(cell->row->ms) : INFINITY;
}

// The greatest `measure` of a pair over its shapes so far, or 0 if it has none.
static double worst_of(const Study *study, Cells cells, Pair pair,
                       double (*measure)(const Study *, const Cell *)) {
  double worst = 0;
  FOR_EACH(cell, cells) {
    if (cell->pair.impl == pair.impl && cell->pair.reader == pair.reader) {
      worst = fmax(worst, measure(study, cell));
    }
  }
  return worst;
}

static size_t samples_needed(const Study *study, const Subject *subject, Cells cells,
                             const Cell *cell) {
  const Key key = cell->row->key;
  const bool quick = study->results.quick;
  const bool featured = !is_pair(cell) || pair_featured(&study->results, subject, key);
  if (featured && same_text(key.shape, subject->timing_shape)) {
    return quick ? FEW_ROUNDS : TIMING_ROUNDS;
  }
  if (same_text(key.reader, study->results.default_reader)) {
    return FULL_ROUNDS;
  }
  const double load = cell_load(study, cell);
  const double worst_load = worst_of(study, cells, cell->pair, cell_load);
  if (!featured && worst_load > NEAR) {
    return load == worst_load ? FEW_ROUNDS : 1; // it remains only to confirm that
  }
  // A pair that seems to beat the default must show that it was not luck.
  const double worst_time = worst_of(study, cells, cell->pair, time_of);
  if (!featured && load < 1 / NEAR &&
      worst_time >= worst_of(study, cells, default_pair(cell->pair.kit), time_of)) {
    return 1;
  }
  // The verdict rests on the worst shape. The others need only show that they are not it.
  return time_of(study, cell) == worst_time ? FULL_ROUNDS : SOME_ROUNDS;
}

// A row's samples are spread over all the rounds, so that every row meets the same drift. A shape
// that turns out late to be its pair's worst catches up in the rounds that follow.
static bool is_due(const Cell *cell, size_t needed, size_t round, size_t rounds) {
  return cell->row->ms.count * rounds < needed * (round < rounds ? round + 1 : rounds);
}

void study_programs(Study *study, const Kit *kit, const Subject *subject) {
  const Cells cells = plan_cells(study, kit, subject);
  const size_t rounds = study->results.quick ? FEW_ROUNDS : TIMING_ROUNDS;
  screen(study, cells, SCREENING_STEPS + rounds);
  for (size_t round = 1; round < rounds + (study->results.quick ? 0 : CATCH_UP_ROUNDS); round++) {
    for (const Shape *shape = kit->shapes; shape < kit->shapes + kit->shape_count; shape++) {
      Cells due = {0};
      FOR_EACH(cell, cells) {
        if (cell->shape == shape &&
            is_due(cell, samples_needed(study, subject, cells, cell), round, rounds)) {
          APPEND(due, *cell);
        }
      }
      cells_sample(study, due, round);
      progress_step(SCREENING_STEPS + (round < rounds ? round : rounds), SCREENING_STEPS + rounds);
    }
  }
}
