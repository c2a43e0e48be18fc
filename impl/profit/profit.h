// profit: the least total change that makes N heights non-decreasing or non-increasing. Making them
// non-increasing is making their reverse non-decreasing. Either cost can reach 10^16.
#ifndef HEADROOM_PROFIT_H
#define HEADROOM_PROFIT_H

#include <stdlib.h>

#include "kernel.h"

// The least cost of making `heights` non-decreasing, or -1 when memory runs out.
typedef int64_t RisingCost(const uint32_t *heights, size_t count);

static inline Outcome cheaper_direction(Header header, Source *source, RisingCost *rising_cost) {
  uint32_t *const heights = source_collect(source, header.length);
  if (heights == NULL) {
    return unsolved();
  }
  const int64_t rising = rising_cost(heights, header.length);
  reverse_values(heights, header.length);
  const int64_t falling = rising_cost(heights, header.length);
  free(heights);
  return rising < 0 || falling < 0 ? unsolved() : solved(rising < falling ? rising : falling);
}

static inline int64_t height_change(uint32_t from, uint32_t to) {
  return llabs((int64_t)from - to);
}

Kernel profit_dp_table, profit_dp, profit_heap, profit_pava, profit_radix;

#endif
