// Verdict: WA
// Forgets that the poles may fall.
#include <inttypes.h>
#include <stdio.h>

int main(void) {
  static int64_t bends[2000];
  size_t count = 0;
  scanf("%zu", &count);
  int64_t cost = 0;
  for (size_t i = 0; i < count; i++) {
    scanf("%" SCNd64, &bends[i]);
    size_t highest = i;
    for (size_t j = 0; j < i; j++) {
      highest = bends[j] > bends[highest] ? j : highest;
    }
    cost += bends[highest] - bends[i];
    bends[highest] = bends[i];
  }
  printf("%" PRId64 "\n", cost);
}
