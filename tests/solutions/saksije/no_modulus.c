// Verdict: WA
// Prints the whole cost.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int64_t next_number(void) {
  int64_t number = 0;
  scanf("%" SCNd64, &number);
  return number;
}

int main(void) {
  const int64_t pots = next_number();
  const int64_t level = next_number();
  int64_t soil = 0;
  int64_t moved = 0;
  for (int64_t pot = 1; pot <= pots; pot++) {
    soil += next_number();
    moved += llabs(soil - pot * level);
  }
  printf("%" PRId64 "\n", moved);
}
