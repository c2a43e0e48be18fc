// The ratio of one row's times in two runs, with an interval that includes the machine's drift
// between them. Rows whose code did not change are the controls, which show that drift.
#ifndef HEADROOM_DRIFT_H
#define HEADROOM_DRIFT_H

#include "report/results/results.h"

// Rows with fewer samples in either run are not compared.
enum { LEAST_SAMPLES = 3 };

// A row of the old run, and the same row of the new.
typedef struct RowPair {
  const Row *old_row;
  const Row *new_row;
  bool control;
} RowPair;

typedef LIST_OF(RowPair) RowPairs;

typedef struct Drift {
  RowPairs pairs;
  bool in_rounds;  // all of both runs' rows were sampled so
  size_t controls; // or 0 if they are too few to go by
  double factor;   // by which an unchanged row may seem to have changed, beside its own noise
} Drift;

Drift drift_of(RowPairs pairs);

// New over old.
Estimate drifted_ratio(const Drift *drift, const RowPair *pair);

// An estimate from the samples alone, made wide enough for the drift too.
Estimate allow_for_drift(const Drift *drift, Estimate ratio);

#endif
