// Reads N numbers, and does a few usual things with them. cases.txt lists edits to it.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 100000, SIDE = 512, PASSES = 30 };

static uint32_t numbers[MOST];
static uint32_t matrix[SIDE][SIDE];
static volatile uint64_t divisor = 1000003;

static uint32_t next_number(void) {
  uint32_t value = 0;
  for (int digit; (digit = getchar_unlocked()) >= '0';) {
    value = value * 10 + (uint32_t)(digit - '0');
  }
  return value;
}

static uint64_t hash_all(uint32_t length) {
  const uint64_t modulus = divisor;
  uint64_t hash = modulus;
  uint64_t sum = 0;
  for (uint32_t pass = 0; pass < PASSES; pass++) {
    for (uint32_t i = 0; i < length; i++) {
      hash = (hash + numbers[i]) & 0xFFFFFU;
      sum += hash;
    }
  }
  return sum > 0;
}

static uint64_t sum_halves(uint32_t length) {
  volatile uint64_t sums[2] = {0, 0};
  for (uint32_t bit = 0; bit < PASSES; bit++) {
    for (uint32_t i = 0; i < length; i++) {
      sums[numbers[i] >> bit % 20 & 1] = i;
    }
  }
  return sums[0] + sums[1];
}

static uint64_t sum_matrix(uint32_t length) {
  uint64_t sum = 0;
  for (uint32_t pass = 0; pass < PASSES / 2; pass++) {
    for (uint32_t row = 0; row < SIDE; row++) {
      for (uint32_t column = 0; column < SIDE; column++) {
        sum += ((volatile uint32_t *)matrix[row])[column] += length;
      }
    }
  }
  return sum;
}

static uint64_t mark_multiples(uint32_t length) {
  const size_t size = length;
  volatile char *const marks = calloc(size + 1, 1);
  for (size_t i = 0; marks != NULL && i < size; i += 1000) {
    marks[i] = 1;
  }
  free((char *)marks);
  return 1;
}

int main(void) {
  const uint32_t length = next_number();
  for (uint32_t i = 0; i < length; i++) {
    numbers[i] = next_number();
  }
  printf("%" PRIu64 "\n",
         hash_all(length) + sum_halves(length) + sum_matrix(length) + mark_multiples(length));
  for (uint32_t i = 0; i < length; i++) {
    putchar_unlocked('0' + (int)(numbers[i] & 1));
  }
  return 0;
}
