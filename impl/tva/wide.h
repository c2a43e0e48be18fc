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

Outcome wide_solve(Header header, Source *source, WideAdvance *in_integers,
                   WideAdvance *in_doubles);

#endif
