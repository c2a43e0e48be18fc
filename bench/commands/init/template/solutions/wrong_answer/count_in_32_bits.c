// A merge sort whose count overflows.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 300000 };

static uint32_t values[MOST];

static uint32_t read_number(void) {
  char word[16];
  return scanf("%15s", word) == 1 ? (uint32_t)strtoul(word, NULL, 10) : 0;
}

static uint32_t merge_runs(uint32_t first, uint32_t middle, uint32_t end) {
  static uint32_t merged[MOST];
  uint32_t pairs = 0;
  for (uint32_t left = first, right = middle, next = first; next < end; next++) {
    if (right == end || (left < middle && values[left] <= values[right])) {
      merged[next] = values[left++];
    } else {
      merged[next] = values[right++];
      pairs += middle - left;
    }
  }
  memcpy(values + first, merged + first, (end - first) * sizeof *values);
  return pairs;
}

int main(void) {
  const uint32_t count = read_number();
  for (uint32_t i = 0; i < count; i++) {
    values[i] = read_number();
  }
  uint32_t pairs = 0;
  for (uint32_t run = 1; run < count; run *= 2) {
    for (uint32_t first = 0; first + run < count; first += 2 * run) {
      pairs += merge_runs(first, first + run, first + 2 * run < count ? first + 2 * run : count);
    }
  }
  printf("%" PRIu32 "\n", pairs);
  return 0;
}
