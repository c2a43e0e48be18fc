// Verdict: WA
// Counts the terms in pairs, and loses the last of an odd P.
#include <inttypes.h>
#include <stdio.h>

enum { KEYS = 1 << 17 };

static int64_t larger(int64_t first, int64_t second) { return first > second ? first : second; }

// A segment tree, whose root ends up with the best sum.
static void insert(int64_t *tree, uint32_t key, uint32_t value) {
  int64_t below = 0;
  for (uint32_t node = KEYS + key; node > 1; node /= 2) {
    below = node % 2 == 1 ? larger(below, tree[node - 1]) : below;
  }
  for (uint32_t node = KEYS + key; node > 0; node /= 2) {
    tree[node] = larger(tree[node], below + value);
  }
}

int main(void) {
  static int64_t forward[2 * KEYS];
  static int64_t backward[2 * KEYS];
  int64_t terms = 0;
  scanf("%*d%" SCNd64, &terms);
  for (uint32_t value; scanf("%" SCNu32, &value) == 1;) {
    insert(forward, value, value);
    insert(backward, KEYS - value, value);
  }
  printf("%" PRId64 "\n", terms / 2 * (forward[1] - backward[1]));
}
