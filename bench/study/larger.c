// Whole programs past the statement's size: the comparisons that ask for it, the default pair at
// ten times, and the largest input that each implementation fits in the limits.
#include <math.h>

#include "base/progress.h"
#include "study/cell.h"

enum { ROUNDS = 15, GROWTH_FACTOR = 10, CAPACITY_RUNS = 3, FIRST_STEP = 10 };

static void add_cell(Study *study, const Kit *kit, Cells *cells, Key key) {
  if (key.kind == KIND_PROGRAM && key.length <= kit->problem->length.accepted.max &&
      impl_serves(impl_named(kit->problem, key.impl), key.length) && study_wants(study, key) &&
      find_row(&study->results, key) == NULL) {
    APPEND(*cells, cell_create(study, kit, key));
  }
}

static void sample_other_lengths(Study *study, const Kit *kit, const Subject *subject) {
  Cells cells = {0};
  FOR_EACH(comparison, subject->comparisons) {
    add_cell(study, kit, &cells, contender_key(subject, comparison, comparison->baseline));
    add_cell(study, kit, &cells, contender_key(subject, comparison, comparison->challenger));
  }
  Key tenfold =
      subject_key(subject, KIND_PROGRAM, subject->default_impl, study->results.default_reader);
  tenfold.length *= GROWTH_FACTOR;
  add_cell(study, kit, &cells, tenfold);
  for (size_t round = 0; round < ROUNDS; round++) {
    cells_sample(study, cells, round);
  }
}

// Ten round lengths to a decade, each about a quarter more than the last.
static uint64_t length_at(uint32_t step) {
  static const double leading[] = {1, 1.25, 1.6, 2, 2.5, 3.2, 4, 5, 6.3, 8};
  const uint32_t decade = step / 10;
  return (uint64_t)round(leading[step % 10] * pow(10, decade));
}

static bool fits(Study *study, const Kit *kit, Key key) {
  const Cell cell = cell_create(study, kit, key);
  for (size_t run = 0; run < CAPACITY_RUNS; run++) {
    cell_sample(study, &cell, 0);
    const double load = cell_load(study, &cell);
    if (load < 0.5 || load > 2) {
      break;
    }
  }
  return cell_load(study, &cell) <= 1;
}

static void search_capacity(Study *study, const Kit *kit, Key key) {
  const Impl *const impl = impl_named(kit->problem, key.impl);
  uint32_t too_large = FIRST_STEP;
  while (length_at(too_large) <= kit->problem->length.accepted.max &&
         impl_serves(impl, (uint32_t)length_at(too_large))) {
    too_large++;
  }
  for (uint32_t fitting = FIRST_STEP - 1; too_large - fitting > 1;) {
    const uint32_t middle = (fitting + too_large) / 2;
    key.length = (uint32_t)length_at(middle);
    *(fits(study, kit, key) ? &fitting : &too_large) = middle;
  }
}

void study_larger_inputs(Study *study, const Kit *kit, const Subject *subject) {
  sample_other_lengths(study, kit, subject);
  FOR_EACH(impl, subject->impls) {
    progress_step((size_t)(impl - subject->impls.items) + 1, subject->impls.count + 1);
    const Key key = subject_key(subject, KIND_CAPACITY, impl->name, study->results.default_reader);
    if (study_wants(study, key) &&
        pair_available((Pair){kit, impl_named(kit->problem, key.impl), reader_named(key.reader)})) {
      search_capacity(study, kit, key);
    }
  }
}
