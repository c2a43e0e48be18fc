// A cell's runs in the store, under all that could change them.
#ifndef HEADROOM_KEPT_RUNS_H
#define HEADROOM_KEPT_RUNS_H

#include "measure/cell.h"

enum { MOST_KEPT_SAMPLES = 16 };

typedef struct KeptRuns {
  Trial last;
  size_t count; // of times
  double ms[MOST_KEPT_SAMPLES];
  double first_ms;
  double stop_ms;
  double within_memory_ms;
  uint64_t peak_kib;
  size_t sharers;
} KeptRuns;

StoreKey key_of_runs(const Cell *cell);

// Under the cell's key. If the store has them, it also gives the cell their dependencies.
bool recall_runs(Cell *cell, KeptRuns *runs);

// Not if its runs were disturbed, killed from outside or borderline.
void keep_runs(const Cell *cell);

#endif
