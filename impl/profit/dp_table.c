// The textbook table, a row for each pole and a column for each level. O(N^2) time and memory:
// 32 MB at N = 2000.
#include "profit/levels.h"

static int64_t table_rising_cost(const uint32_t *heights, size_t count) {
  size_t width;
  uint32_t *const levels = distinct_levels(heights, count, &width);
  int64_t *const table = (int64_t *)calloc((count + 1) * width, sizeof *table);
  int64_t cost = -1;
  if (levels != NULL && table != NULL) {
    for (size_t i = 0; i < count; i++) {
      next_cost_row(table + (i + 1) * width, table + i * width, levels, width, heights[i]);
    }
    cost = table[(count + 1) * width - 1];
  }
  free(table);
  free(levels);
  return cost;
}

Outcome profit_dp_table(Header header, Source *source) {
  return cheaper_direction(header, source, table_rising_cost);
}
