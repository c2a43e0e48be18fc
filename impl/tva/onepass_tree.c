// The one-pass tree between two stretches of values: its memory, its toll and its best sums.
#include <string.h>

#include "pages.h"
#include "tva/onepass.h"

enum {
  // A huge page is mostly waste for so few values, or for values so close together.
  ONEPASS_FEW = 32,
  ONEPASS_CLOSE = 1024,
};

// What the sums in a part have paid.
static uint32_t onepass_toll(const OnepassTree *tree, Direction direction, size_t part) {
  return tree->tolled[direction] && (direction == RISING ? part == 3 : part <= 1) ? ONEPASS_TOLL
                                                                                  : 0;
}

static void onepass_list_tolls(OnepassTree *tree, Direction direction) {
  for (size_t from = 0; from < ONEPASS_PARTS; from++) {
    for (size_t to = 0; to < ONEPASS_PARTS; to++) {
      const uint32_t toll = onepass_toll(tree, direction, to) - onepass_toll(tree, direction, from);
      const bool leads_there = direction == RISING ? to > from : to < from;
      tree->tolls.to_value[from][to].sums[direction] = toll;
      tree->tolls.to_root[from][to].sums[direction] = leads_there ? toll : UINT32_MAX;
    }
  }
}

void onepass_init(OnepassTree *tree) {
  memset(tree, 0, sizeof *tree);
  tree->smallest = UINT32_MAX;
  onepass_list_tolls(tree, RISING);
  onepass_list_tolls(tree, FALLING);
}

int64_t onepass_query(const OnepassTree *tree, Direction direction, uint32_t value) {
  int64_t best = 0;
  for (size_t level = 0; level <= ONEPASS_ROOT; level++) {
    best = larger_sum(best, tree->slots[onepass_slot(value, level)].sums[direction]);
  }
  return best + onepass_toll(tree, direction, onepass_child(value, ONEPASS_ROOT));
}

// A zero adds nothing to any sum.
int64_t onepass_best(const OnepassTree *tree, Direction direction) {
  const uint32_t below = tree->smallest > 0 ? tree->smallest - 1 : 0;
  return onepass_query(tree, direction, direction == RISING ? tree->largest + 1 : below);
}

static void onepass_take_toll(OnepassTree *tree, Direction direction) {
  const size_t part_values = (size_t)1 << 3 * ONEPASS_ROOT;
  const size_t first = direction == RISING ? 3 * part_values - ONEPASS_SHIFT : 0;
  const size_t last =
      direction == RISING ? (size_t)ONEPASS_RANGE : 2 * part_values - ONEPASS_SHIFT - 1;
  for (size_t level = 0; level <= ONEPASS_ROOT; level++) {
    for (size_t i = onepass_slot(first, level); i <= onepass_slot(last, level); i++) {
      uint32_t *const sum = &tree->slots[i].sums[direction];
      *sum = *sum > ONEPASS_TOLL ? *sum - ONEPASS_TOLL : 0;
    }
  }
  tree->tolled[direction] = true;
  onepass_list_tolls(tree, direction);
}

// Only the nodes that have been used, so that no other page is touched.
static void onepass_copy(Slot *slots, const OnepassTree *tree) {
  for (size_t level = 0; level <= ONEPASS_ROOT; level++) {
    const size_t first = onepass_slot(tree->smallest, level) / ONEPASS_FANOUT * ONEPASS_FANOUT;
    const size_t last = onepass_slot(tree->largest, level) | (ONEPASS_FANOUT - 1);
    memcpy(slots + first, tree->slots + first, (last + 1 - first) * sizeof *slots);
  }
}

bool onepass_allocate(OnepassTree *tree, bool on_huge_page) {
  const size_t bytes = (onepass_slot(ONEPASS_RANGE, 0) + ONEPASS_FANOUT) * sizeof(Slot);
  void *const memory = on_huge_page ? pages_allocate(ONEPASS_MEMORY) : calloc(ONEPASS_MEMORY, 1);
  if (memory == NULL) {
    return false;
  }
  Slot *const slots = onepass_aligned(memory);
  if (on_huge_page) {
    memset(slots, 0, bytes);
  }
  if (tree->memory != NULL) {
    onepass_copy(slots, tree);
    free(tree->memory);
  }
  tree->memory = memory;
  tree->slots = slots;
  tree->on_huge_page = on_huge_page;
  return true;
}

bool onepass_make_room(OnepassTree *tree, uint32_t smallest, uint32_t largest, size_t length) {
  smallest = smallest < tree->smallest ? smallest : tree->smallest;
  largest = largest > tree->largest ? largest : tree->largest;
  const bool scattered = length > ONEPASS_FEW && largest - smallest > ONEPASS_CLOSE;
  if ((tree->memory == NULL || scattered != tree->on_huge_page) &&
      !onepass_allocate(tree, scattered)) {
    return false;
  }
  tree->smallest = smallest;
  tree->largest = largest;
  for (size_t i = 0; i < 2; i++) {
    if (!tree->tolled[i] &&
        onepass_best(tree, (Direction)i) > UINT32_MAX - ONEPASS_STRETCH * ONEPASS_RANGE) {
      onepass_take_toll(tree, (Direction)i);
    }
  }
  return true;
}
