// What the vector sweeps share: cutting the row into runs whose arithmetic fits 32-bit lanes.
#ifndef HEADROOM_SAKSIJE_LANES_H
#define HEADROOM_SAKSIJE_LANES_H

#include "cpu.h"
#include "saksije/saksije.h"

// With amounts and k below RUN_AMOUNT_LIMIT, a run moves the balance by less than RUN_REACH. From a
// start within RUN_REACH, each of 8 lanes adds 128 balances below 2^25: less than 2^32.
enum { RUN_LENGTH = 1024, RUN_STEP = 16, RUN_AMOUNT_LIMIT = 1 << 14, RUN_REACH = 1 << 24 };

// Sweeps a multiple of RUN_STEP pots. False, with `run` spoilt, if an amount is past the limit.
typedef bool RunSweep(Sweep *run, const uint32_t *amounts, size_t count, uint32_t k);

static ALWAYS_INLINE Sweep sweep_run(Sweep sweep, const uint32_t *amounts, size_t count, uint32_t k,
                                     RunSweep *in_lanes) {
  // A balance beyond reach keeps its sign for the whole run, so the excess costs the same at every
  // pot.
  const int64_t start = sweep.balance > RUN_REACH    ? RUN_REACH
                        : sweep.balance < -RUN_REACH ? -RUN_REACH
                                                     : sweep.balance;
  const int64_t excess = sweep.balance - start;
  Sweep run = {start, 0};
  if (k >= RUN_AMOUNT_LIMIT || !in_lanes(&run, amounts, count, k)) {
    return sweep_pots(sweep, amounts, count, k);
  }
  return (Sweep){run.balance + excess,
                 sweep.cost + run.cost + count * (uint64_t)(excess < 0 ? -excess : excess)};
}

static ALWAYS_INLINE Outcome sweep_in_lanes(Header header, Source *source, RunSweep *in_lanes) {
  Sweep sweep = {0};
  for (Block block; (block = source->next(source)).count > 0;) {
    const size_t whole = block.count - block.count % RUN_STEP;
    for (size_t done = 0; done < whole; done += RUN_LENGTH) {
      const size_t count = whole - done < RUN_LENGTH ? whole - done : RUN_LENGTH;
      sweep = sweep_run(sweep, block.values + done, count, header.parameter, in_lanes);
    }
    sweep = sweep_pots(sweep, block.values + whole, block.count - whole, header.parameter);
  }
  return sweep_outcome(sweep);
}

#endif
