// Verdict: AC
// In the manner of the statement's solution: an array, a modulus at each step, and a capital S.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int32_t amounts[1000000];

int main(void) {
  FILE *const input = fopen("Saksije.in", "r");
  FILE *const output = fopen("Saksije.out", "w");
  int32_t pots = 0;
  int32_t wanted = 0;
  fscanf(input, "%" SCNd32 "%" SCNd32, &pots, &wanted);
  for (int32_t i = 0; i < pots; i++) {
    fscanf(input, "%" SCNd32, &amounts[i]);
  }
  int32_t carried = 0; // the promised total keeps this within 10^9
  int32_t work = 0;
  for (int32_t i = 0; i < pots; i++) {
    carried += amounts[i] - wanted;
    work = (work + abs(carried)) % 1000000000;
  }
  fprintf(output, "%" PRId32 "\n", work);
  fclose(input);
  return fclose(output);
}
