// The segment tree walked from the leaves, in a loop. A query jumps from one level that matters to
// the next instead of choosing at each, and an update stops early. O(N log V) time, O(V) memory.
#include "tva/tva.h"

// The nearest node at or above this one that is a right child, or else the root.
static inline size_t next_right_child(size_t node) { return node >> __builtin_ctzll(node); }

// The left siblings on the way to the root cover exactly the smaller values.
static int64_t climb_query(const int64_t *tree, size_t leaf) {
  int64_t best = 0;
  for (size_t node = next_right_child(leaf); node > 1; node = next_right_child(node - 1)) {
    best = larger_sum(best, tree[node - 1]);
  }
  return best;
}

static void climb_update(int64_t *tree, size_t leaf, int64_t sum) {
  for (size_t node = leaf; node > 0 && tree[node] < sum; node /= 2) {
    tree[node] = sum;
  }
}

static int64_t bottom_up_best_sum(Sequence sequence) {
  size_t leaves = 1;
  while (leaves <= sequence.largest) {
    leaves *= 2;
  }
  int64_t *const tree = (int64_t *)calloc(2 * leaves, sizeof *tree);
  if (tree == NULL) {
    return -1;
  }
  for (size_t i = 0; i < sequence.count; i++) {
    const uint32_t value = sequence.values[i];
    climb_update(tree, leaves + value, climb_query(tree, leaves + value) + value);
  }
  const int64_t best = tree[1];
  free(tree);
  return best;
}

Outcome tva_segtree(Header header, Source *source) {
  return each_direction(header, source, bottom_up_best_sum);
}
