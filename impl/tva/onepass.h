// The tree of the one-pass rung. VALUE of the reverse is the best sum that falls, so both
// directions can take each value as it is read, and share its slots. A node has 8 children. The
// slot of each holds the best rising sum among the siblings to its left, and the best falling sum
// among those to its right. A node is then one cache line.
//
// The root divides the values into four parts. A rising sum can pass 32 bits only in the last part,
// and a falling sum only in the first two. Before one does, every sum in those parts pays a toll,
// down to nothing. A sum too small to pay is overrated by that, but by then an earlier part offers
// a better one to every value there.
#ifndef HEADROOM_TVA_ONEPASS_H
#define HEADROOM_TVA_ONEPASS_H

#include "cpu.h"
#include "tva/tva.h"

enum {
  ONEPASS_FANOUT = 8,
  ONEPASS_ROOT = 5, // its level; the leaves are level 0
  ONEPASS_PARTS = 4,
  ONEPASS_SHIFT = 1 << 14,  // added to a value, it gives the value's leaf
  ONEPASS_RANGE = 25 << 12, // the values below this add up to less than 2^32 and the toll
  ONEPASS_TOLL = 1 << 30,
  ONEPASS_MEMORY = 1 << 20, // a little more than the tree, and enough to be given a huge page
  ONEPASS_STRETCH = 1024,   // values between two looks at the best sums
};

typedef enum Direction { RISING, FALLING } Direction;

typedef struct Slot {
  uint32_t sums[2]; // by direction
} Slot;

// What a sum loses on its way from one part to another. The toll has no bits in its lower half, so
// a 16-bit subtraction takes it.
typedef struct Tolls {
  Slot to_value[ONEPASS_PARTS][ONEPASS_PARTS];
  Slot to_root[ONEPASS_PARTS][ONEPASS_PARTS]; // all of it, where the direction does not lead there
} Tolls;

typedef struct OnepassTree {
  void *memory;
  Slot *slots;
  bool on_huge_page;
  size_t count;               // of the values so far
  uint32_t smallest, largest; // of them
  bool tolled[2];             // by direction
  Tolls tolls;
} OnepassTree;

static ALWAYS_INLINE size_t onepass_child(size_t value, size_t level) {
  return (value + ONEPASS_SHIFT) >> 3 * level;
}

// The root comes first. The levels above any other add up to a seventh of it.
static ALWAYS_INLINE size_t onepass_start(size_t level) {
  const size_t children = (size_t)ONEPASS_PARTS << 3 * (ONEPASS_ROOT - level);
  return (children / 7 + 7) / 8 * 8 - (level == 0 ? (size_t)ONEPASS_SHIFT : 0);
}

static ALWAYS_INLINE size_t onepass_slot(size_t value, size_t level) {
  return onepass_start(level) + onepass_child(value, level);
}

// The first whole node of that memory.
static inline Slot *onepass_aligned(void *memory) {
  return (Slot *)memory + -(uintptr_t)memory / sizeof(Slot) % ONEPASS_FANOUT;
}

// With no values, and no memory yet.
void onepass_init(OnepassTree *tree);

// The best sum that `value` would extend.
int64_t onepass_query(const OnepassTree *tree, Direction direction, uint32_t value);
int64_t onepass_best(const OnepassTree *tree, Direction direction);

// Moves the tree, if there is one, to new memory. False when that runs out.
bool onepass_allocate(OnepassTree *tree, bool on_huge_page);

// For a stretch of values in these bounds, out of `length` in all. False when memory runs out.
bool onepass_make_room(OnepassTree *tree, uint32_t smallest, uint32_t largest, size_t length);

// Goes on from a block with a value past the tree's range, which is also past the statement's.
Outcome onepass_finish_large(Header header, const OnepassTree *tree, Block block, Source *source);

#endif
