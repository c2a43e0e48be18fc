// Radix sorting of poles by height.
#ifndef HEADROOM_PROFIT_POLE_SORT_H
#define HEADROOM_PROFIT_POLE_SORT_H

#include <string.h>

#include "cpu.h"
#include "kernel.h"

// A pole is its height in the upper half of 64 bits, and its position in the lower.
typedef uint64_t Pole;

enum { MOST_PASSES = 3, MOST_DIGIT_BITS = 11 };

// Sorts by the `passes * bits` highest bits of heights that are `width` bits wide. Returns
// whichever array holds the result.
static ALWAYS_INLINE Pole *sort_by_digits(Pole *poles, Pole *spare, size_t count, uint32_t width,
                                          uint32_t passes, uint32_t bits) {
  uint32_t starts[MOST_PASSES << MOST_DIGIT_BITS];
  const size_t digits = (size_t)1 << bits;
  const uint32_t lowest = 32 + (width > passes * bits ? width - passes * bits : 0);
  memset(starts, 0, passes * digits * sizeof *starts);
  for (size_t i = 0; i < count; i++) {
    const uint64_t key = poles[i] >> lowest;
#pragma GCC unroll 3
    for (uint32_t pass = 0; pass < passes; pass++) {
      starts[pass * digits + (key >> pass * bits) % digits]++;
    }
  }
  uint32_t before[MOST_PASSES] = {0};
  for (size_t digit = 0; digit < digits; digit++) {
#pragma GCC unroll 3
    for (uint32_t pass = 0; pass < passes; pass++) {
      const uint32_t with_digit = starts[pass * digits + digit];
      starts[pass * digits + digit] = before[pass];
      before[pass] += with_digit;
    }
  }
#pragma GCC unroll 3
  for (uint32_t pass = 0; pass < passes; pass++) {
    uint32_t *const next_place = starts + pass * digits;
    for (size_t i = 0; i < count; i++) {
      const Pole pole = poles[i];
      spare[next_place[(pole >> (lowest + pass * bits)) % digits]++] = pole;
    }
    Pole *const sorted = spare;
    spare = poles;
    poles = sorted;
  }
  return poles;
}

// An insertion sort that gives up, returning false, once it has moved about `count` poles.
static inline bool finish_nearly_sorted(Pole *poles, size_t count) {
  size_t moves = 0;
  for (size_t i = 1; i < count; i++) {
    const Pole pole = poles[i];
    if (pole >= poles[i - 1]) {
      continue;
    }
    size_t place = i;
    for (; place > 0 && poles[place - 1] > pole; place--) {
      poles[place] = poles[place - 1];
    }
    poles[place] = pole;
    moves += i - place;
    if (moves > count) {
      return false;
    }
  }
  return true;
}

// `height_bits` is all the heights or-ed together, below 2^30. Returns whichever array holds the
// result.
static inline const Pole *sort_poles(Pole *poles, Pole *spare, size_t count, uint32_t height_bits) {
  const uint32_t width = 32 - (uint32_t)__builtin_clz(height_bits | 1);
  // Few poles seldom share their highest bits, so two short passes nearly sort them. An even number
  // of passes leaves them in `poles`.
  if (count <= 8192) {
    if (count < 128) {
      sort_by_digits(poles, spare, count, width, 2, 5);
    } else {
      sort_by_digits(poles, spare, count, width, 2, 9);
    }
    if (finish_nearly_sorted(poles, count)) {
      return poles;
    }
  }
  return width <= 22 ? sort_by_digits(poles, spare, count, 22, 2, 11)
                     : sort_by_digits(poles, spare, count, 30, 3, 10);
}

#endif
