// SplitMix64. Integer arithmetic only, so that a seed gives the same numbers on every platform.
#ifndef HEADROOM_RANDOM_H
#define HEADROOM_RANDOM_H

#include <stdint.h>

typedef struct Random {
  uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
  uint64_t bits = random->state += UINT64_C(0x9E3779B97F4A7C15);
  bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
  return bits ^ bits >> 31;
}

// From `low` to `high`, both included. The bias is below 2^-32.
static inline uint32_t random_between(Random *random, uint32_t low, uint32_t high) {
  return low + (uint32_t)(random_next(random) % ((uint64_t)high - low + 1));
}

// A number of 1 to 10 digits, as asked, and at most `cap`, which must have at least as many.
static inline uint32_t random_with_digits(Random *random, uint32_t digits, uint32_t cap) {
  uint64_t low = 1;
  for (uint32_t i = 1; i < digits; i++) {
    low *= 10;
  }
  return random_between(random, (uint32_t)low, low * 10 - 1 < cap ? (uint32_t)(low * 10 - 1) : cap);
}

// Puts `count` indices in a random order.
static inline void random_order(Random *random, uint32_t *order, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t place = random_between(random, 0, i);
    order[i] = place == i ? i : order[place];
    order[place] = i;
  }
}

#endif
