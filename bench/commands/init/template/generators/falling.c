// Every pair counts, which gives the largest answer.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  if (argc != 3) {
    return 2;
  }
  const uint64_t count = strtoull(argv[1], NULL, 10);
  printf("%" PRIu64 "\n", count);
  for (uint64_t value = count; value > 0; value--) {
    printf("%" PRIu64 "%c", value, value > 1 ? ' ' : '\n');
  }
  return 0;
}
