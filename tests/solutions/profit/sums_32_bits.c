// Verdict: WA
// The answer fits 32 bits, but the cost of the losing direction does not.
#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum { MAX_POLES = 2000 };

static uint32_t cost_of_rising(const uint32_t *first, ptrdiff_t step, ptrdiff_t count) {
  static uint32_t sorted[MAX_POLES];
  uint32_t cost = 0;
  for (ptrdiff_t i = 0; i < count; i++) {
    const uint32_t height = first[i * step];
    const bool lowers = i > 0 && sorted[i - 1] > height;
    const ptrdiff_t copies = lowers ? 2 : 1;
    cost += lowers ? sorted[i - 1] - height : 0;
    ptrdiff_t place = i + 1 - copies;
    for (; place > 0 && sorted[place - 1] > height; place--) {
      sorted[place - 1 + copies] = sorted[place - 1];
    }
    sorted[place] = sorted[place + copies - 1] = height;
  }
  return cost;
}

int main(void) {
  static uint32_t poles[MAX_POLES];
  ptrdiff_t n = 0;
  scanf("%td", &n);
  for (ptrdiff_t i = 0; i < n; i++) {
    scanf("%" SCNu32, poles + i);
  }
  const uint32_t up = cost_of_rising(poles, 1, n);
  const uint32_t down = cost_of_rising(poles + n - 1, -1, n);
  printf("%" PRIu32 "\n", up < down ? up : down);
}
