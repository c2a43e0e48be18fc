// The textbook segment tree over values, walked from the root: each node holds the best sum that
// ends in its range. The scan becomes O(log V), at an unpredictable branch on every level.
#include "tva/tva.h"

// A node covers the values from `low` up to, but not including, `high`.
// NOLINTBEGIN(misc-no-recursion): recursion is what this rung measures.
static int64_t descend_query(const int64_t *tree, size_t node, uint32_t low, uint32_t high,
                             uint32_t below) {
  if (high <= below) {
    return tree[node];
  }
  if (below <= low) {
    return 0;
  }
  const uint32_t middle = (low + high) / 2;
  if (below <= middle) {
    return descend_query(tree, 2 * node, low, middle, below);
  }
  return larger_sum(tree[2 * node], descend_query(tree, 2 * node + 1, middle, high, below));
}

static void descend_update(int64_t *tree, size_t node, uint32_t low, uint32_t high, uint32_t value,
                           int64_t sum) {
  tree[node] = larger_sum(tree[node], sum);
  if (high - low == 1) {
    return;
  }
  const uint32_t middle = (low + high) / 2;
  if (value < middle) {
    descend_update(tree, 2 * node, low, middle, value, sum);
  } else {
    descend_update(tree, 2 * node + 1, middle, high, value, sum);
  }
}
// NOLINTEND(misc-no-recursion)

static int64_t recursive_best_sum(Sequence sequence) {
  const uint32_t range = sequence.largest + 1;
  int64_t *const tree = (int64_t *)calloc(4 * (size_t)range, sizeof *tree);
  if (tree == NULL) {
    return -1;
  }
  for (size_t i = 0; i < sequence.count; i++) {
    const uint32_t value = sequence.values[i];
    descend_update(tree, 1, 0, range, value, descend_query(tree, 1, 0, range, value) + value);
  }
  const int64_t best = tree[1];
  free(tree);
  return best;
}

Outcome tva_segtree_recursive(Header header, Source *source) {
  return each_direction(header, source, recursive_best_sum);
}
