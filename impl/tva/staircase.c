// Keep only the steps of the staircase: the values whose sum beats that of every smaller value. A
// 64-ary bitset finds a value's neighbours, and each step is removed at most once. O(N log_64 V)
// time.
#include "cpu.h"
#include "tva/tva.h"

enum { STAIR_LEVELS = 4 }; // 64^4 is past the largest value

// A bit at one level says that the word it stands for, a level below, is not empty.
typedef struct Stairs {
  uint64_t *levels[STAIR_LEVELS];
} Stairs;

static inline uint32_t highest_bit(uint64_t word) { return 63 - (uint32_t)__builtin_clzll(word); }
static inline uint32_t lowest_bit(uint64_t word) { return (uint32_t)__builtin_ctzll(word); }

static inline void stairs_insert(const Stairs *stairs, uint32_t value) {
#pragma GCC unroll 4
  for (size_t level = 0; level < STAIR_LEVELS; level++, value /= 64) {
    stairs->levels[level][value / 64] |= UINT64_C(1) << value % 64;
  }
}

static inline void stairs_remove(const Stairs *stairs, uint32_t value) {
  uint64_t emptied = 1;
#pragma GCC unroll 4
  for (size_t level = 0; level < STAIR_LEVELS; level++, value /= 64) {
    emptied = (stairs->levels[level][value / 64] &= ~(emptied << value % 64)) == 0;
  }
}

// The nearest step strictly below or above `value`. There must be one.
static ALWAYS_INLINE uint32_t stairs_neighbour(const Stairs *stairs, uint32_t value, bool above) {
  size_t level = 0;
  uint64_t word;
  for (;; level++, value /= 64) {
    const uint64_t side = above ? ~UINT64_C(1) << value % 64 : (UINT64_C(1) << value % 64) - 1;
    word = stairs->levels[level][value / 64] & side;
    if (word != 0 || level + 1 == STAIR_LEVELS) {
      break;
    }
  }
  for (value /= 64;; word = stairs->levels[--level][value]) {
    value = value * 64 + (above ? lowest_bit(word) : highest_bit(word));
    if (level == 0) {
      return value;
    }
  }
}

static int64_t climb_stairs(Sequence sequence, const Stairs *stairs, int64_t *sums) {
  // Two steps that are never removed stand below and above all the others.
  const uint32_t top = sequence.largest + 1;
  sums[top] = INT64_MAX;
  stairs_insert(stairs, 0);
  stairs_insert(stairs, top);
  for (size_t i = 0; i < sequence.count; i++) {
    const uint32_t value = sequence.values[i];
    if (value == 0) {
      continue;
    }
    const int64_t sum = sums[stairs_neighbour(stairs, value, false)] + value;
    sums[value] = sum; // never less than before: the sums below a value only grow
    for (uint32_t next; sums[next = stairs_neighbour(stairs, value, true)] <= sum;) {
      stairs_remove(stairs, next);
    }
    stairs_insert(stairs, value);
  }
  return sums[stairs_neighbour(stairs, top, false)];
}

static int64_t staircase_best_sum(Sequence sequence) {
  const size_t range = (size_t)sequence.largest + 2;
  const size_t words_per_level = range / 64 + 1;
  int64_t *const sums = (int64_t *)calloc(range, sizeof *sums);
  uint64_t *const words = (uint64_t *)calloc(STAIR_LEVELS * words_per_level, sizeof *words);
  int64_t best = -1;
  if (sums != NULL && words != NULL) {
    Stairs stairs;
    for (size_t level = 0; level < STAIR_LEVELS; level++) {
      stairs.levels[level] = words + level * words_per_level;
    }
    best = climb_stairs(sequence, &stairs, sums);
  }
  free(words);
  free(sums);
  return best;
}

Outcome tva_staircase(Header header, Source *source) {
  return each_direction(header, source, staircase_best_sum);
}
