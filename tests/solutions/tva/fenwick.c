// Verdict: AC
// A Fenwick tree just large enough for the statement's values, with freopen and a debug line.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_LENGTH = 200000, MAX_VALUE = 100000 };

static int32_t values[MAX_LENGTH];

static int64_t heaviest(int32_t first, int32_t end, int32_t step) {
  static int64_t tree[MAX_VALUE + 1];
  memset(tree, 0, sizeof tree);
  int64_t best = 0;
  for (int32_t i = first; i != end; i += step) {
    int64_t sum = 0;
    for (int32_t node = values[i] - 1; node > 0; node -= node & -node) {
      sum = tree[node] > sum ? tree[node] : sum;
    }
    sum += values[i];
    for (int32_t node = values[i]; node <= MAX_VALUE; node += node & -node) {
      tree[node] = sum > tree[node] ? sum : tree[node];
    }
    best = sum > best ? sum : best;
  }
  return best;
}

int main(void) {
  freopen("tva++.in", "r", stdin);
  freopen("tva++.out", "w", stdout);
  int32_t length = 0;
  int64_t terms = 0;
  scanf("%" SCNd32 "%" SCNd64, &length, &terms);
  for (int32_t i = 0; i < length; i++) {
    scanf("%" SCNd32, &values[i]);
  }
  fprintf(stderr, "read %" PRId32 " values\n", length);
  const int64_t forward = heaviest(0, length, 1);
  const int64_t backward = heaviest(length - 1, -1, -1);
  printf("%" PRId64 "\n", (terms + 1) / 2 * forward - terms / 2 * backward);
  return 0;
}
