// What the vector sweeps share: cutting the row into runs, and a run's cost from 32-bit lanes.
#ifndef HEADROOM_SAKSIJE_LANES_H
#define HEADROOM_SAKSIJE_LANES_H

#include "cpu.h"
#include "saksije/saksije.h"

// Every balance of the statement is below RUN_REACH, and so is any amount and any k. So the first
// balance to pass it still fits its lane, and is seen; and the costs of four pots fit one lane.
enum { RUN_REACH = 1 << 30 };

// Sweeps a whole number of steps. False, with `sweep` spoilt, if a balance is out of reach.
typedef bool RunSweep(Sweep *sweep, const uint32_t *amounts, size_t count, uint32_t k);

// Pairs of 32-bit costs are added up as 64-bit `pairs`, and the upper of each as `uppers` too.
static inline uint64_t cost_of_pairs(uint64_t pairs, uint64_t uppers) {
  return pairs - (uppers << 32) + uppers;
}

static ALWAYS_INLINE Sweep sweep_in_lanes(Sweep sweep, Block block, uint32_t k, size_t step,
                                          RunSweep *in_lanes) {
  const size_t whole = block.count - block.count % step;
  Sweep run = sweep;
  if (-RUN_REACH < run.balance && run.balance < RUN_REACH &&
      in_lanes(&run, block.values, whole, k)) {
    return sweep_pots(run, block.values + whole, block.count - whole, k);
  }
  return sweep_pots(sweep, block.values, block.count, k);
}

#endif
