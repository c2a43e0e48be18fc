// Right, but quadratic.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST = 300000 };

static uint32_t values[MOST];

static uint32_t read_number(void) {
  char word[16];
  return scanf("%15s", word) == 1 ? (uint32_t)strtoul(word, NULL, 10) : 0;
}

int main(void) {
  const uint32_t count = read_number();
  for (uint32_t i = 0; i < count; i++) {
    values[i] = read_number();
  }
  uint64_t pairs = 0;
  for (uint32_t j = 0; j < count; j++) {
    for (uint32_t i = 0; i < j; i++) {
      pairs += values[i] > values[j];
    }
  }
  printf("%" PRIu64 "\n", pairs);
  return 0;
}
