// The shared code of the gate's self-test. With MORE_WORK, it does about a tenth more.
#ifndef FENWICK_H
#define FENWICK_H

#include <stdint.h>

enum { PLACES = 1 << 16 };

static int64_t fenwick[PLACES + 1];

static inline void add(uint32_t place, int64_t value) {
  for (uint32_t node = place + 1; node <= PLACES; node += node & -node) {
    fenwick[node] += value;
  }
}

static inline int64_t sum_before(uint32_t place) {
  int64_t sum = 0;
  for (uint32_t node = place; node > 0; node -= node & -node) {
    sum += fenwick[node];
  }
#ifdef MORE_WORK
  for (volatile uint32_t step = 0; step < 1; step++) {
  }
#endif
  return sum;
}

#endif
