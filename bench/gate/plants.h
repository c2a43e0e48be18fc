// The self-test's trials: unchanged code, each kind of fault that the gate should catch, and
// harmless changes that it should not.
#ifndef HEADROOM_PLANTS_H
#define HEADROOM_PLANTS_H

#include "gate/checks.h"

typedef struct Plant {
  const char *name;
  size_t aim_percent; // of trials with an alarm: exactly for 0, and otherwise at least
  Check check;        // that should raise it, and whose figure is shown
  bool (*suits)(const GateRow *cell);
  // Plants the fault in the tree's side of a cell, and runs the check.
  void (*run)(GateRow *cell);
} Plant;

// The first plants nothing, and runs every check.
extern const Plant plants[];
extern const size_t plant_count;

// A row cut down to one shape, with no findings.
GateRow cell_of_row(const GateRow *row, Figures figures);

#endif
