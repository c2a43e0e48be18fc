// What the dynamic programs share. Some best answer uses only heights that occur in the input, so
// those, sorted, are the levels that a pole may end at.
#ifndef HEADROOM_PROFIT_LEVELS_H
#define HEADROOM_PROFIT_LEVELS_H

#include <string.h>

#include "profit/profit.h"

static inline int compare_heights(const void *left, const void *right) {
  const uint32_t first = *(const uint32_t *)left;
  const uint32_t second = *(const uint32_t *)right;
  return (first > second) - (first < second);
}

// The distinct heights in rising order, from malloc, or NULL.
static inline uint32_t *distinct_levels(const uint32_t *heights, size_t count,
                                        size_t *level_count) {
  uint32_t *const levels = (uint32_t *)malloc(count * sizeof *levels);
  *level_count = 1;
  if (levels == NULL) {
    return NULL;
  }
  memcpy(levels, heights, count * sizeof *levels);
  qsort(levels, count, sizeof *levels, compare_heights);
  for (size_t i = 1; i < count; i++) {
    if (levels[i] != levels[*level_count - 1]) {
      levels[(*level_count)++] = levels[i];
    }
  }
  return levels;
}

// Entry j of a row is the least cost so far with the last pole at level j or below. `row` may be
// `previous` itself.
static inline void next_cost_row(int64_t *row, const int64_t *previous, const uint32_t *levels,
                                 size_t level_count, uint32_t height) {
  int64_t least = INT64_MAX;
  for (size_t j = 0; j < level_count; j++) {
    const int64_t cost = previous[j] + height_change(height, levels[j]);
    least = cost < least ? cost : least;
    row[j] = least;
  }
}

#endif
