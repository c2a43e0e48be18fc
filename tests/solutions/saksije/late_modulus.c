// Verdict: WA
// Subtracts the modulus only past it, so a cost of exactly 10^9 stays.
#include <inttypes.h>
#include <stdio.h>

enum { MODULUS = 1000000000 };

int main(void) {
  int64_t header[2] = {0};
  scanf("%" SCNd64 "%" SCNd64, &header[0], &header[1]);
  int64_t surplus = 0;
  int64_t total = 0;
  for (int64_t amount; scanf("%" SCNd64, &amount) == 1;) {
    surplus += amount - header[1];
    total += surplus < 0 ? -surplus : surplus;
    total -= total > MODULUS ? MODULUS : 0;
  }
  printf("%" PRId64 "\n", total);
}
