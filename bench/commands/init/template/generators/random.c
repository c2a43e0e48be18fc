// A generator is called with N and a seed, and prints one input.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  if (argc != 3) {
    return 2;
  }
  const uint64_t count = strtoull(argv[1], NULL, 10);
  uint64_t state = strtoull(argv[2], NULL, 10);
  printf("%" PRIu64 "\n", count);
  for (uint64_t i = 1; i <= count; i++) {
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    printf("%" PRIu64 "%c", 1 + (state >> 33) % count, i < count ? ' ' : '\n');
  }
  return 0;
}
