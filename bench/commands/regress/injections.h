// The self-test's trials: unchanged code, each kind of fault that the gate should catch, and
// harmless changes that it should not.
#ifndef HEADROOM_INJECTIONS_H
#define HEADROOM_INJECTIONS_H

#include "commands/regress/checks.h"

typedef struct Injection {
  const char *name;
  size_t aim_percent; // of trials with an alarm: exactly for 0, and otherwise at least
  Check check;        // that should raise it, and whose figure is shown
  bool (*suits)(const GateRow *row);
  // Injects the fault into the tree's side of a row of one shape, and runs the check.
  void (*run)(GateRow *row);
} Injection;

// The first injects nothing, and runs every check.
extern const Injection injections[];
extern const size_t injection_count;

// A row cut down to one shape, with no findings.
GateRow one_shape_of(const GateRow *row, Costs costs);

#endif
