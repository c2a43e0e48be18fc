// A subject as a cell of the run table: its runs in the store, under all that could change them.
#ifndef HEADROOM_CELL_H
#define HEADROOM_CELL_H

#include "measure/sampler.h"

enum { MOST_KEPT_SAMPLES = 16 };

typedef struct KeptRuns {
  Trial last;
  size_t count; // of times
  double ms[MOST_KEPT_SAMPLES];
  double first_ms;
  double within_memory_ms;
  uint64_t peak_kib;
  size_t sharers;
} KeptRuns;

// Gives the subject its key, and its dependencies if the store has its runs.
bool cell_recall(Subject *subject, KeptRuns *runs);

// Not if its runs were disturbed, killed from outside or borderline.
void cell_keep(const Subject *subject);

#endif
