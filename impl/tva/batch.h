// The tree of the batch rung. A slot holds the best sum under its node, and a node has 16 children.
// So an update is one scalar maximum a level, and a query the maximum of the window of slots just
// before the value's own. A window may reach past the node's siblings: those are smaller values
// too.
//
// Only a sum that ends in a high value can pass 32 bits. Before one does, the high values' slots
// move behind a gap that no window crosses, and every sum that enters them pays a toll, down to
// nothing. A sum too small to pay is overrated by that, but can no longer catch up with the best.
#ifndef HEADROOM_TVA_BATCH_H
#define HEADROOM_TVA_BATCH_H

#include "cpu.h"
#include "tva/tva.h"

enum {
  BATCH_LEVELS = 4,
  BATCH_RANGE = 25 << 12, // all the values below this add up to less than 2^32 and the toll
  BATCH_HIGH = 22 << 12, // those below this to less than 2^32, and the rest to less than 1.2 * 10^9
  BATCH_GAP = 32,
  BATCH_TOLL = 1 << 30,
  BATCH_STRETCH = 1024, // values between two looks at the best sum
  BATCH = 8,
  BATCH_LOOKAHEAD = 8,
  BATCH_PADDING = BATCH + BATCH_LOOKAHEAD, // zeros on either side of the values: they change no sum
};

typedef struct BatchTree {
  uint32_t *slots;
  uint32_t toll; // nothing until it is needed
} BatchTree;

// Each level has a gap before it, and room for another. The leaves come last, so that a tree can
// end at its largest value.
static ALWAYS_INLINE size_t batch_slot(size_t value, size_t level) {
  const size_t upper_levels = (size_t)(BATCH_RANGE >> 4 * level) / 240 * 16;
  return upper_levels + (3 * (BATCH_LEVELS - level) - 2) * BATCH_GAP + (value >> 4 * level);
}

static inline size_t batch_tree_slots(uint32_t largest) {
  return batch_slot((largest | 15) + 1, 0) + BATCH_GAP;
}

static inline size_t batch_stretch(size_t left) {
  return left < BATCH_STRETCH ? left : (size_t)BATCH_STRETCH;
}

static ALWAYS_INLINE size_t batch_gap(uint32_t value, bool parted) {
  return parted && value >= BATCH_HIGH ? BATCH_GAP : 0;
}

static ALWAYS_INLINE void batch_update(uint32_t *tree, uint32_t value, uint32_t sum, bool parted) {
  uint32_t *const slots = tree + batch_gap(value, parted);
  slots[batch_slot(value, 0)] = sum; // never less than before: the sums below a value only grow
#pragma GCC unroll 4
  for (size_t level = 1; level < BATCH_LEVELS; level++) {
    uint32_t *const slot = slots + batch_slot(value, level);
    *slot = *slot > sum ? *slot : sum;
  }
}

// The best sum that ends in a low value, or in a high one.
static inline int64_t batch_best_of(const BatchTree *tree, bool high, bool parted) {
  int64_t best = 0;
  for (uint32_t value = 0; value < BATCH_RANGE; value += 1 << 12) {
    if ((value >= BATCH_HIGH) == high) {
      best = larger_sum(best, tree->slots[batch_gap(value, parted) + batch_slot(value, 3)]);
    }
  }
  return high ? best + tree->toll : best;
}

static inline int64_t batch_best(const BatchTree *tree, bool parted) {
  return larger_sum(batch_best_of(tree, false, parted), batch_best_of(tree, true, parted));
}

// Moves the high values' slots `distance` further on from `offset`, and takes `toll` from each.
static inline void batch_move_high(BatchTree *tree, size_t offset, size_t distance, uint32_t toll) {
  for (size_t level = 0; level < BATCH_LEVELS; level++) {
    uint32_t *const slots = tree->slots + offset;
    for (size_t i = batch_slot(BATCH_RANGE, level); i-- > batch_slot(BATCH_HIGH, level);) {
      const uint32_t sum = slots[i];
      slots[i] = 0;
      slots[i + distance] = sum > toll ? sum - toll : 0;
    }
  }
  tree->toll += toll;
}

// Makes sure that no sum passes 32 bits in the next stretch. Returns whether the trees are parted.
static inline bool batch_make_room(BatchTree trees[2], bool parted) {
  for (size_t i = 0; i < 2; i++) {
    if (trees[i].toll == 0 &&
        batch_best(&trees[i], parted) > UINT32_MAX - BATCH_STRETCH * BATCH_RANGE) {
      if (!parted) {
        batch_move_high(&trees[0], 0, BATCH_GAP, 0);
        batch_move_high(&trees[1], 0, BATCH_GAP, 0);
        parted = true;
      }
      batch_move_high(&trees[i], BATCH_GAP, 0, BATCH_TOLL);
    }
  }
  return parted;
}

// Feeds `count` values to each tree, going up from `forward` and down from `backward`.
void batch_feed(const BatchTree trees[2], const uint32_t *forward, const uint32_t *backward,
                size_t count, bool parted);

// Solves with the values in 16 bits while all are small, and hands any other input to `otherwise`.
Outcome batch_small_first(Header header, Source *source, Kernel *otherwise);

uint32_t batch_largest(const uint32_t *values, size_t count);

#endif
