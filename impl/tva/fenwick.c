// A Fenwick tree of prefix maxima: only the segment tree's left children, which are all that a
// query reads, in less than half the memory. O(N log V) time, O(V) memory.
#include "tva/tva.h"

// The best sum that ends in a value from 1 to `last`.
static int64_t fenwick_query(const int64_t *tree, uint32_t last) {
  int64_t best = 0;
  for (uint32_t node = last; node > 0; node &= node - 1) {
    best = larger_sum(best, tree[node]);
  }
  return best;
}

// Each node on the way covers the one before, so the first that is not beaten ends the walk.
static void fenwick_update(int64_t *tree, uint32_t size, uint32_t value, int64_t sum) {
  for (uint32_t node = value; node <= size && tree[node] < sum; node += node & -node) {
    tree[node] = sum;
  }
}

static int64_t fenwick_best_sum(Sequence sequence) {
  int64_t *const tree = (int64_t *)calloc((size_t)sequence.largest + 1, sizeof *tree);
  if (tree == NULL) {
    return -1;
  }
  for (size_t i = 0; i < sequence.count; i++) {
    const uint32_t value = sequence.values[i];
    if (value > 0) { // a zero adds nothing to any sum
      fenwick_update(tree, sequence.largest, value, fenwick_query(tree, value - 1) + value);
    }
  }
  const int64_t best = fenwick_query(tree, sequence.largest);
  free(tree);
  return best;
}

Outcome tva_fenwick(Header header, Source *source) {
  return each_direction(header, source, fenwick_best_sum);
}
