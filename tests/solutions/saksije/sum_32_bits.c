// Verdict: WA
// Takes the modulus only at the end, of a sum that has wrapped by then.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int32_t n = 0;
  int32_t k = 0;
  scanf("%" SCNd32 "%" SCNd32, &n, &k);
  uint32_t cost = 0;
  for (int32_t balance = 0, amount = 0; n-- > 0 && scanf("%" SCNd32, &amount) == 1;) {
    balance += amount - k;
    cost += (uint32_t)abs(balance);
  }
  printf("%" PRIu32 "\n", cost % 1000000000);
}
