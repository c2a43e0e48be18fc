// For `sieve`, which is quick with numbers of up to four digits. While longer ones are rare, it
// takes only the last four digits of those too, and the others are added here afterwards.
#ifndef HEADROOM_LONG_NUMBERS_H
#define HEADROOM_LONG_NUMBERS_H

#include <string.h>

#include "read/stride.h"

#ifdef __x86_64__
enum { SHORT_DIGITS = 4, SHORT_MAX = 9999, LONG_CAPACITY = 272 };

typedef struct LongNumbers {
  size_t count;
  const uint8_t *ends[LONG_CAPACITY];
  size_t places[LONG_CAPACITY]; // among the values
} LongNumbers;

// False if some long number is not plain. Of the bytes before one, only digits have the bit 16.
TARGET_AVX2 static inline bool long_complete(const LongNumbers *longs, uint32_t *values,
                                             Range range) {
  for (size_t i = 0; i < longs->count; i++) {
    uint64_t word;
    memcpy(&word, longs->ends[i] - SHORT_DIGITS - sizeof word, sizeof word);
    const uint64_t blanks = __builtin_bswap64(~word & EACH_BYTE(16));
    const int32_t bits = __builtin_ctzll(blanks | UINT64_C(1) << 63) & ~7;
    const uint64_t whole =
        eight_digits(word & ~(UINT64_MAX >> bits)) * (SHORT_MAX + 1) + values[longs->places[i]];
    if (bits > 8 * (PLAIN_DIGITS - SHORT_DIGITS) || !in_range(range, whole)) {
      return false;
    }
    values[longs->places[i]] = (uint32_t)whole;
  }
  return true;
}
#endif

#endif
