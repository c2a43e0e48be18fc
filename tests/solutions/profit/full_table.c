// Verdict: MLE, to blame: algorithm
// Keeps every row of the dynamic program, for both directions: 64 MB.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { POLES = 2000 };

static int64_t table[2][POLES + 1][POLES];

static int by_height(const void *left, const void *right) {
  return *(const int32_t *)left - *(const int32_t *)right;
}

int main(void) {
  static int32_t poles[POLES];
  static int32_t levels[POLES];
  size_t count = 0;
  scanf("%zu", &count);
  for (size_t pole = 0; pole < count; pole++) {
    scanf("%" SCNd32, &poles[pole]);
    levels[pole] = poles[pole];
  }
  qsort(levels, count, sizeof *levels, by_height);
  for (size_t falling = 0; falling < 2; falling++) {
    for (size_t pole = 0; pole < count; pole++) {
      int64_t *const row = table[falling][pole + 1];
      for (size_t j = 0; j < count; j++) {
        row[j] = table[falling][pole][j] + abs(poles[pole] - levels[falling ? count - 1 - j : j]);
        row[j] = j > 0 && row[j - 1] < row[j] ? row[j - 1] : row[j];
      }
    }
  }
  const int64_t costs[] = {table[0][count][count - 1], table[1][count][count - 1]};
  printf("%" PRId64 "\n", costs[costs[1] < costs[0]]);
}
