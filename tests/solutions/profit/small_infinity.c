// Verdict: WA
// Its infinity is 2 * 10^9, a little below the largest answer.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_N = 2000, INFINITE = 2000000000 };

static int64_t height[MAX_N];
static int64_t level[MAX_N];

static int ascending(const void *first, const void *second) {
  return (int)(*(const int64_t *)first - *(const int64_t *)second);
}

int main(void) {
  size_t n = 0;
  scanf("%zu", &n);
  for (size_t i = 0; i < n && scanf("%" SCNd64, &height[i]) == 1; i++) {
    level[i] = height[i];
  }
  qsort(level, n, sizeof *level, ascending);
  int64_t answer = INFINITE;
  for (size_t backwards = 0; backwards < 2; backwards++) {
    int64_t row[MAX_N] = {0};
    int64_t best = 0;
    for (size_t i = 0; i < n; i++) {
      best = INFINITE;
      for (size_t j = 0; j < n; j++) {
        const int64_t cost = row[j] + llabs(height[backwards ? n - 1 - i : i] - level[j]);
        row[j] = best = cost < best ? cost : best;
      }
    }
    answer = best < answer ? best : answer;
  }
  printf("%" PRId64 "\n", answer);
}
