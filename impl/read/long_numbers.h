// For `sieve`, which is quick with numbers of up to four digits. While longer ones are rare, it
// takes only the last four digits of those too, and the others are added here afterwards.
#ifndef HEADROOM_LONG_NUMBERS_H
#define HEADROOM_LONG_NUMBERS_H

#include <string.h>

#include "read/span_avx2.h"

#ifdef __x86_64__
enum {
  SHORT_DIGITS = 4,
  RUN_SPANS = 192,
  LONG_MOST = 256, // in a run. With more, `avx2` is faster
  LONG_NOTED = 3,
};

// Spans that follow each other with no overlap.
typedef struct SpanRun {
  const uint8_t *text;
  size_t count;
  uint64_t digits[1 + RUN_SPANS + 4]; // a span with none comes first, and spare ones last
  const uint16_t *starts[RUN_SPANS];  // of the numbers that end in each span
} SpanRun;

typedef struct LongNumber {
  const uint8_t *end;
  size_t place; // among the values
} LongNumber;

// A bit for the blank after each number of a span.
static inline uint64_t run_ends(uint64_t digits_before, uint64_t digits) {
  return (2 * digits + (digits_before >> 63)) & ~digits;
}

// For four spans. Each is looked at again with the last byte of the mask before it.
TARGET_AVX2 static inline bool long_any(const uint64_t *digits) {
  __m256i any = _mm256_setzero_si256();
#pragma GCC unroll 2
  for (size_t back = 0; back < 2; back++) {
    __m256i runs = avx2_load((const uint8_t *)digits - back);
    runs = _mm256_and_si256(runs, _mm256_add_epi64(runs, runs));
    runs = _mm256_and_si256(runs, _mm256_add_epi64(runs, runs));
    any = _mm256_or_si256(any, _mm256_and_si256(runs, _mm256_slli_epi64(runs, 2)));
  }
  return _mm256_testz_si256(any, any) == 0;
}

// For four spans: a bit for the blank after each long number.
TARGET_AVX2 static inline __m256i long_ends_of(const uint64_t *digits) {
  const __m256i own = avx2_load((const uint8_t *)digits);
  const __m256i before = avx2_load((const uint8_t *)(digits - 1));
  __m256i ends = _mm256_xor_si256(own, _mm256_set1_epi8(-1));
#pragma GCC unroll 5
  for (int32_t back = 1; back <= SHORT_DIGITS + 1; back++) {
    ends = _mm256_and_si256(ends, _mm256_or_si256(_mm256_slli_epi64(own, back),
                                                  _mm256_srli_epi64(before, SPAN - back)));
  }
  return ends;
}

// Returns how many there are from the span `first` on, but stops once that is above LONG_MOST. No
// branch could predict which spans have any, or how many, so a few are noted whether or not they
// are there.
TARGET_AVX2 static inline size_t long_note(const SpanRun *run, size_t first, LongNumber *longs) {
  uint64_t long_ends[RUN_SPANS];
  for (size_t span = first; span < run->count; span += 4) {
    _mm256_storeu_si256((__m256i *)(long_ends + span), long_ends_of(run->digits + 1 + span));
  }
  uint8_t listed[RUN_SPANS];
  size_t listed_count = 0;
  for (size_t span = first; span < run->count; span++) {
    listed[listed_count] = (uint8_t)span;
    listed_count += long_ends[span] != 0;
  }
  size_t count = 0;
  for (size_t i = 0; i < listed_count && count <= LONG_MOST; i++) {
    const size_t span = listed[i];
    const uint64_t ends = run_ends(run->digits[span], run->digits[span + 1]);
    const size_t taken = (size_t)(run->starts[span] - run->starts[0]);
    uint64_t left = long_ends[span];
    LongNumber *next = longs + count;
    count += (size_t)_mm_popcnt_u64(left);
    do {
#pragma GCC unroll 4
      for (size_t j = 0; j < LONG_NOTED; j++, next++, left = _blsr_u64(left)) {
        const uint64_t bit = _tzcnt_u64(left);
        next->end = run->text + span * SPAN + bit;
        next->place = taken + (size_t)_mm_popcnt_u64(_bzhi_u64(ends, (uint32_t)bit));
      }
    } while (left != 0);
  }
  return count;
}

// False if it is not plain. Of the bytes before it, only digits have the bit 16.
TARGET_AVX2 static inline bool long_add_digits(const uint8_t *end, uint32_t *value, Range range) {
  uint64_t word;
  memcpy(&word, end - SHORT_DIGITS - sizeof word, sizeof word);
  const uint64_t blanks = __builtin_bswap64(~word & EACH_BYTE(16));
  const int32_t bits = __builtin_ctzll(blanks | UINT64_C(1) << 63) & ~7;
  const uint64_t whole = eight_digits(word & ~(UINT64_MAX >> bits)) * (SHORT_MAX + 1) + *value;
  *value = (uint32_t)whole;
  return bits <= 8 * (PLAIN_DIGITS - SHORT_DIGITS) && in_range(range, whole);
}

// No span before it has a long number. If none has, it is past the last.
TARGET_AVX2 static inline size_t long_first_span(SpanRun *run) {
  memset(run->digits + 1 + run->count, 0, 4 * sizeof *run->digits);
  size_t first = 0;
  while (first < run->count && !long_any(run->digits + 1 + first)) {
    first += 4;
  }
  return first;
}

// False if some long number is not plain, or there are too many.
TARGET_AVX2 static inline bool long_complete(const SpanRun *run, size_t first, uint32_t *values,
                                             Range range) {
  LongNumber longs[LONG_MOST + 16];
  const size_t count = long_note(run, first, longs);
  for (size_t i = 0; i < count; i++) {
    if (count > LONG_MOST || !long_add_digits(longs[i].end, values + longs[i].place, range)) {
      return false;
    }
  }
  return true;
}
#endif

#endif
