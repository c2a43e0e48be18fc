// The same recurrence in one row, overwritten for each pole. O(N^2) time, but O(N) memory.
#include "profit/levels.h"

static int64_t row_rising_cost(const uint32_t *heights, size_t count) {
  size_t width;
  uint32_t *const levels = distinct_levels(heights, count, &width);
  int64_t *const row = (int64_t *)calloc(width, sizeof *row);
  int64_t cost = -1;
  if (levels != NULL && row != NULL) {
    for (size_t i = 0; i < count; i++) {
      next_cost_row(row, row, levels, width, heights[i]);
    }
    cost = row[width - 1];
  }
  free(row);
  free(levels);
  return cost;
}

Outcome profit_dp(Header header, Source *source) {
  return cheaper_direction(header, source, row_rising_cost);
}
