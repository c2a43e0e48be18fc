// A race at each of several sizes.
#ifndef HEADROOM_SWEEP_H
#define HEADROOM_SWEEP_H

#include "commands/race/race.h"
#include "measure/crossings.h"

typedef struct SweepSize {
  uint32_t length;
  Race *race; // of those that had not been dropped
} SweepSize;

typedef struct Sweep {
  Race entry;               // as yet without inputs. Its seconds are for each size
  LIST_OF(SweepSize) sizes; // rising
} Sweep;

// Each has yet to get its inputs, run, and join the sweep. The first is for the only size. The
// second is for a size above all the earlier ones, and is NULL if every competitor has been
// dropped.
Race *new_race(const Sweep *sweep);
Race *sweep_next_race(const Sweep *sweep);
SizeWinners sweep_winners(const Sweep *sweep);

void print_sweep(const Sweep *sweep);
json_t *sweep_json(const Sweep *sweep);
const char *sweep_figure(const Sweep *sweep);

#endif
