// Verdict: TLE, to blame: algorithm
// Looks at every earlier value for the sum to extend.
#include <inttypes.h>
#include <stdio.h>

enum { CAPACITY = 200000 };

static int64_t a[CAPACITY];
static int64_t ending[2][CAPACITY];

int main(void) {
  int64_t n = 0;
  int64_t p = 0;
  scanf("%" SCNd64 "%" SCNd64, &n, &p);
  int64_t best[2] = {0};
  for (int64_t i = 0; i < n && scanf("%" SCNd64, &a[i]) == 1; i++) {
    for (int64_t j = 0; j < i; j++) {
      // What falls here rises in the reverse.
      int64_t *const sums = ending[a[j] > a[i]];
      sums[i] = a[j] != a[i] && sums[j] > sums[i] ? sums[j] : sums[i];
    }
    for (size_t side = 0; side < 2; side++) {
      ending[side][i] += a[i];
      best[side] = ending[side][i] > best[side] ? ending[side][i] : best[side];
    }
  }
  printf("%" PRId64 "\n", (p - p / 2) * best[0] - p / 2 * best[1]);
}
