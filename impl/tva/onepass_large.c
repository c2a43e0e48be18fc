// Values past the statement's bound give sums far past 32 bits. The values so far are gone, so
// their sums move to a Fenwick tree for each direction. The falling one holds the values mirrored.
#include "tva/onepass.h"

enum { LARGE_NODES = TVA_CEILING + 2 };

static uint32_t large_node(Direction direction, uint32_t value) {
  return 1 + (direction == RISING ? value : TVA_CEILING - value);
}

static int64_t large_best_before(const int64_t *nodes, uint32_t end) {
  int64_t best = 0;
  for (uint32_t node = end - 1; node > 0; node &= node - 1) {
    best = larger_sum(best, nodes[node]);
  }
  return best;
}

static void large_offer(int64_t *nodes, uint32_t node, int64_t sum) {
  for (; node < LARGE_NODES && nodes[node] < sum; node += node & -node) {
    nodes[node] = sum;
  }
}

Outcome onepass_finish_large(Header header, const OnepassTree *tree, Block block, Source *source) {
  int64_t *const rising = (int64_t *)calloc((size_t)2 * LARGE_NODES, sizeof *rising);
  if (rising == NULL) {
    return unsolved();
  }
  int64_t *const falling = rising + LARGE_NODES;
  for (uint32_t value = tree->smallest > 0 ? tree->smallest : 1; value <= tree->largest; value++) {
    large_offer(rising, large_node(RISING, value), onepass_query(tree, RISING, value + 1));
    large_offer(falling, large_node(FALLING, value), onepass_query(tree, FALLING, value - 1));
  }
  size_t count = tree->count;
  for (; block.count > 0; block = source->next(source)) {
    for (size_t i = 0; i < block.count; i++) {
      const uint32_t value = block.values[i];
      const uint32_t up = large_node(RISING, value);
      const uint32_t down = large_node(FALLING, value);
      large_offer(rising, up, large_best_before(rising, up) + value);
      large_offer(falling, down, large_best_before(falling, down) + value);
    }
    count += block.count;
  }
  const Outcome outcome = alternating_sum(header, large_best_before(rising, LARGE_NODES),
                                          large_best_before(falling, LARGE_NODES));
  free(rising);
  return count == header.length ? outcome : unsolved();
}
