// For readers that are quick with numbers of up to four digits. They take only the last four of a
// longer one, and note its span without a branch. Its other digits are added here, afterwards.
#ifndef HEADROOM_LONG_NUMBERS_H
#define HEADROOM_LONG_NUMBERS_H

#include <string.h>

#include "read/stride.h"

#ifdef __x86_64__
enum { SHORT_DIGITS = 4, SHORT_MAX = 9999, LONG_SPANS = 128 };

typedef struct LongSpan {
  const uint8_t *text;
  uint64_t digits;
  uint32_t *values; // of the numbers that end in it
} LongSpan;

// Returns the place for the next note, which is the same unless the span has a long number.
static inline LongSpan *long_note(LongSpan *note, const uint8_t *text, uint64_t digits,
                                  uint32_t *values) {
  note->text = text;
  note->digits = digits;
  note->values = values;
  return note + (span_long_runs(digits, SHORT_DIGITS) != 0);
}

static inline uint64_t long_ends(uint64_t digits, uint32_t overlap) {
  return span_ends(digits, overlap) & span_long_runs(digits, SHORT_DIGITS) << (SHORT_DIGITS + 1);
}

// Whether so many of a span's numbers are long that a wider method will be quicker.
TARGET_AVX2 static inline bool long_is_usual(uint64_t digits, uint32_t overlap) {
  return 3 * __builtin_popcountll(long_ends(digits, overlap)) >
         __builtin_popcountll(span_ends(digits, overlap));
}

// The digits before a number's last four, or UINT32_MAX if it is not plain. Of the bytes that can
// be here, only digits have the bit 16.
static inline uint64_t long_leading(const uint8_t *end) {
  uint64_t word;
  memcpy(&word, end - SHORT_DIGITS - sizeof word, sizeof word);
  const int32_t bits = __builtin_clzll((~word & EACH_BYTE(16)) | 1) & ~7;
  return bits > 8 * (PLAIN_DIGITS - SHORT_DIGITS) ? UINT32_MAX
                                                  : eight_digits(word & ~(UINT64_MAX >> bits));
}

// False if some long number is not plain.
TARGET_AVX2 static ALWAYS_INLINE bool long_complete(const LongSpan *note, const LongSpan *last,
                                                    uint32_t overlap, Range range) {
  for (; note < last; note++) {
    const uint64_t ends = span_ends(note->digits, overlap);
    for (uint64_t left = long_ends(note->digits, overlap); left != 0; left &= left - 1) {
      uint32_t *const value = note->values + __builtin_popcountll(ends & ~left & (left - 1));
      const uint64_t whole =
          long_leading(note->text + __builtin_ctzll(left)) * (SHORT_MAX + 1) + *value;
      if (!in_range(range, whole)) {
        return false;
      }
      *value = (uint32_t)whole;
    }
  }
  return true;
}

// Whether the short numbers are in range, as they must be when it holds them all.
static inline bool short_in_range(const uint32_t *values, size_t count, Range range) {
  if (range.min == 0 && range.max >= SHORT_MAX) {
    return true;
  }
  uint32_t widest = 0;
  for (size_t i = 0; i < count; i++) {
    widest = values[i] - range.min > widest ? values[i] - range.min : widest;
  }
  return widest <= range.max - range.min;
}
#endif

#endif
