// Pool adjacent violators: neighbouring poles that are out of order form a pool, levelled at its
// median. Each pool keeps its lower half in a mergeable heap. O(N log N) time, O(N) memory.
#include "profit/profit.h"

// A node of a skew max-heap. Node 0 stands for no node.
typedef struct PoolNode {
  uint32_t height;
  uint32_t left;
  uint32_t right;
} PoolNode;

typedef struct Pool {
  uint32_t median; // the root of the heap of its lower half
  uint32_t length;
} Pool;

static uint32_t merge_heaps(PoolNode *nodes, uint32_t first, uint32_t second) {
  uint32_t root;
  uint32_t *link = &root;
  while (first != 0 && second != 0) {
    const bool first_wins = nodes[first].height >= nodes[second].height;
    const uint32_t winner = first_wins ? first : second;
    second = first_wins ? second : first;
    first = nodes[winner].right;
    nodes[winner].right = nodes[winner].left;
    *link = winner;
    link = &nodes[winner].left;
  }
  *link = first | second;
  return root;
}

static Pool merge_pools(PoolNode *nodes, Pool earlier, Pool later) {
  uint32_t median = merge_heaps(nodes, earlier.median, later.median);
  // Two odd pools each count their middle pole, which is one too many.
  if (earlier.length % 2 == 1 && later.length % 2 == 1) {
    median = merge_heaps(nodes, nodes[median].left, nodes[median].right);
  }
  const Pool merged = {median, earlier.length + later.length};
  return merged;
}

static int64_t pool_all(const uint32_t *heights, size_t count, PoolNode *nodes, Pool *pools) {
  size_t pool_count = 0;
  for (uint32_t node = 1; node <= count; node++) {
    const PoolNode leaf = {heights[node - 1], 0, 0};
    nodes[node] = leaf;
    Pool pool = {node, 1};
    while (pool_count > 0 &&
           nodes[pools[pool_count - 1].median].height > nodes[pool.median].height) {
      pool = merge_pools(nodes, pools[--pool_count], pool);
    }
    pools[pool_count++] = pool;
  }
  int64_t cost = 0;
  for (const Pool *pool = pools; pool < pools + pool_count; heights += pool->length, pool++) {
    for (size_t i = 0; i < pool->length; i++) {
      cost += height_change(heights[i], nodes[pool->median].height);
    }
  }
  return cost;
}

static int64_t pooled_rising_cost(const uint32_t *heights, size_t count) {
  PoolNode *const nodes = (PoolNode *)malloc((count + 1) * sizeof *nodes);
  Pool *const pools = (Pool *)malloc(count * sizeof *pools);
  const int64_t cost = nodes != NULL && pools != NULL ? pool_all(heights, count, nodes, pools) : -1;
  free(pools);
  free(nodes);
  return cost;
}

Outcome profit_pava(Header header, Source *source) {
  return cheaper_direction(header, source, pooled_rising_cost);
}
