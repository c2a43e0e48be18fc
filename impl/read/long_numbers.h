// For `sieve`, which is quick with numbers of up to four digits. While longer ones are rare, it
// takes only the last four digits of those too, and they are read again here afterwards.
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

// Lists the spans from `first` on that have a long number, and returns how many do.
TARGET_AVX2 static inline size_t long_list_spans(const SpanRun *run, size_t first,
                                                 uint64_t *long_ends, uint8_t *listed) {
  // For each set of four spans, a byte for each of its members.
  static const uint32_t members[16] = {0,      0,        1,        0x0100,    2,      0x0200,
                                       0x0201, 0x020100, 3,        0x0300,    0x0301, 0x030100,
                                       0x0302, 0x030200, 0x030201, 0x03020100};
  size_t count = 0;
  for (size_t span = first; span < run->count; span += 4) {
    const __m256i ends = long_ends_of(run->digits + 1 + span);
    _mm256_storeu_si256((__m256i *)(long_ends + span), ends);
    const __m256i have_none = _mm256_cmpeq_epi64(ends, _mm256_setzero_si256());
    const uint32_t set = (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(have_none)) ^ 15;
    const uint32_t spans = members[set] + (uint32_t)EACH_BYTE(span);
    memcpy(listed + count, &spans, sizeof spans);
    count += (size_t)_mm_popcnt_u32(set);
  }
  // A number that the run cuts short seems to end in the first spare span.
  return count > 0 && listed[count - 1] == run->count ? count - 1 : count;
}

// Notes where in the run's text each long number ends. Returns how many there are, but stops once
// that is above LONG_MOST. No branch could predict how many a span has, so a few are noted whether
// or not they are there.
TARGET_AVX2 static inline size_t long_note(const SpanRun *run, size_t first, uint16_t *ends) {
  uint64_t long_ends[RUN_SPANS];
  uint8_t listed[RUN_SPANS];
  const size_t listed_count = long_list_spans(run, first, long_ends, listed);
  size_t count = 0;
  for (size_t i = 0; i < listed_count && count <= LONG_MOST; i++) {
    const size_t span = listed[i];
    uint64_t left = long_ends[span];
    uint16_t *next = ends + count;
    count += (size_t)_mm_popcnt_u64(left);
    do {
#pragma GCC unroll 4
      for (size_t j = 0; j < LONG_NOTED; j++, left = _blsr_u64(left)) {
        *next++ = (uint16_t)(span * SPAN + _tzcnt_u64(left));
      }
    } while (left != 0);
  }
  return count;
}

// How many numbers of the run end before `end`.
TARGET_AVX2 static inline size_t long_place(const SpanRun *run, size_t end) {
  const size_t span = end / SPAN;
  const uint64_t ends = run_ends(run->digits[span], run->digits[span + 1]);
  return (size_t)(run->starts[span] - run->starts[0]) +
         (size_t)_mm_popcnt_u64(_bzhi_u64(ends, end % SPAN));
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
  uint16_t ends[LONG_MOST + 16];
  const size_t count = long_note(run, first, ends);
  if (count == 0 || count > LONG_MOST) {
    return count == 0;
  }
  uint32_t slots[(LONG_MOST + 8) * WIDE_SLOT / sizeof(uint32_t)] ALIGNED(32);
  for (size_t i = 0; i < count; i++) {
    memcpy((uint8_t *)slots + i * WIDE_SLOT, run->text + ends[i] - WIDE_SLOT, WIDE_SLOT);
  }
  if (!avx2_convert_in_place(slots, count, range)) {
    return false;
  }
  for (size_t i = 0; i < count; i++) {
    values[long_place(run, ends[i])] = slots[i];
  }
  return true;
}
#endif

#endif
