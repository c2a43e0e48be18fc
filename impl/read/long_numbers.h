// For readers that are quick with numbers of up to four digits. While longer ones are rare, they
// take only the last four digits of those too, and the others are added here afterwards.
#ifndef HEADROOM_LONG_NUMBERS_H
#define HEADROOM_LONG_NUMBERS_H

#include <string.h>

#include "read/stride.h"

#ifdef __x86_64__
enum { SHORT_DIGITS = 4, SHORT_MAX = 9999, LONG_RARITY = 64, LONG_CAPACITY = 272 };

typedef struct LongNumbers {
  size_t count;
  const uint8_t *ends[LONG_CAPACITY];
  size_t places[LONG_CAPACITY]; // among the values
} LongNumbers;

static inline bool holds_all_short(Range range) { return range.min == 0 && range.max >= SHORT_MAX; }

// Notes the long numbers of a span that `taken` numbers come before. False if they are too many.
TARGET_AVX2 static ALWAYS_INLINE bool long_note(LongNumbers *longs, const uint8_t *span,
                                                uint64_t digits, uint32_t overlap, size_t taken) {
  const uint64_t runs = span_long_runs(digits, SHORT_DIGITS);
  if (__builtin_expect(runs == 0, 1)) {
    return true;
  }
  const uint64_t ends = span_ends(digits, overlap);
  uint64_t left = ends & runs << (SHORT_DIGITS + 1);
  const size_t total = longs->count + (size_t)__builtin_popcountll(left);
  if (total > LONG_CAPACITY || total > 2 + taken / LONG_RARITY ||
      span_long_runs(digits, PLAIN_DIGITS) != 0) {
    return false;
  }
  for (; left != 0; left &= left - 1) {
    longs->ends[longs->count] = span + __builtin_ctzll(left);
    longs->places[longs->count++] = taken + (size_t)__builtin_popcountll(ends & ~left & (left - 1));
  }
  return true;
}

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
