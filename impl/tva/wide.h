// The wide tree, shared by the vector rungs. A node has 16 children, and the slot of each holds the
// best sum among the siblings to its left. A query is then one load a level, and an update one
// masked maximum a level, with no branch. Both directions advance together, each hiding the
// other's waits. Slots are 32 bits wide until a sum might not fit, and doubles from then on: exact
// below 2^53, and AVX2 has no 64-bit integer maximum.
#ifndef HEADROOM_TVA_WIDE_H
#define HEADROOM_TVA_WIDE_H

#include "cpu.h"
#include "tva/tva.h"

enum {
  WIDE_FANOUT = 16,
  WIDE_LOOKAHEAD = 32,
  WIDE_TOP = 3,         // the top level is one node, as wide as the values need
  WIDE_NARROW_TOP = 32, // its slots while they are 32 bits wide: enough for the statement
};

typedef struct WideTrees {
  void *slots;                // the forward tree, then the backward one
  size_t start[WIDE_TOP + 1]; // of each level in a tree, leaves first
  size_t top_slots;
  size_t tree_slots;
} WideTrees;

// Feeds values `from` up to `to` to the forward tree, and their mirror images to the backward one.
typedef void WideAdvance(const WideTrees *trees, Sequence sequence, size_t from, size_t to);

static inline size_t wide_digit(uint32_t value, size_t level) { return value >> 4 * level; }

// The leaves of both trees outgrow the cache, so each is asked for some values before its turn.
static ALWAYS_INLINE void wide_prefetch(const WideTrees *layout, Sequence sequence, size_t now,
                                        size_t slot_size) {
  const size_t soon = now + WIDE_LOOKAHEAD < sequence.count ? now + WIDE_LOOKAHEAD : now;
  const size_t forward = sequence.values[soon];
  const size_t backward = layout->tree_slots + sequence.values[sequence.count - 1 - soon];
  const char *const bytes = (const char *)layout->slots;
#pragma GCC unroll 2
  for (size_t line = 0; line < WIDE_FANOUT * slot_size; line += 64) {
    __builtin_prefetch(bytes + ((forward * slot_size) ^ line));
    __builtin_prefetch(bytes + ((backward * slot_size) ^ line));
  }
}

// The best sum that ends below `value`.
static ALWAYS_INLINE double wide_query_doubles(const double *tree, const WideTrees *layout,
                                               uint32_t value) {
  double best = tree[value];
#pragma GCC unroll 4
  for (size_t level = 1; level <= WIDE_TOP; level++) {
    const double left = tree[layout->start[level] + wide_digit(value, level)];
    best = left > best ? left : best;
  }
  return best;
}

typedef Outcome WideSolve(Header header, Sequence sequence);

Outcome wide_solve(Header header, Sequence sequence, WideAdvance *in_integers,
                   WideAdvance *in_doubles);
Outcome wide_collect(Header header, Source *source, WideSolve *solve_all);
Outcome wide_avx2_solve(Header header, Sequence sequence);

#endif
