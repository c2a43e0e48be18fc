// saksije: the least cost of leaving k kg of soil in each of n pots, modulo 10^9. Whatever the
// first i pots hold above or below i * k must cross to the next, so the cost is the sum of those
// balances.
#ifndef HEADROOM_SAKSIJE_H
#define HEADROOM_SAKSIJE_H

#include "kernel.h"

enum { SAKSIJE_MODULUS = 1000000000 };

// With the right total, a balance is at most 10^11 and the cost 10^18. A wrong total, refused only
// at the end, can wrap the cost: hence unsigned.
typedef struct Sweep {
  int64_t balance;
  uint64_t cost;
} Sweep;

static inline Sweep sweep_pot(Sweep sweep, uint32_t amount, uint32_t k) {
  sweep.balance += (int64_t)amount - k;
  sweep.cost += (uint64_t)(sweep.balance < 0 ? -sweep.balance : sweep.balance);
  return sweep;
}

static inline Sweep sweep_pots(Sweep sweep, const uint32_t *amounts, size_t count, uint32_t k) {
  for (size_t i = 0; i < count; i++) {
    sweep = sweep_pot(sweep, amounts[i], k);
  }
  return sweep;
}

static inline Outcome sweep_outcome(Sweep sweep) {
  const Outcome outcome = {true, (int64_t)(sweep.cost % SAKSIJE_MODULUS), sweep.balance};
  return outcome;
}

Kernel saksije_array, saksije_stream, saksije_simd_avx2, saksije_simd_avx512;

#endif
