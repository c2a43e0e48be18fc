// No loop over numbers, with AVX2 alone. Every two bytes of the text are converted as if a number
// of up to four digits ended there, and a shuffle then keeps the lanes where one does. Where longer
// numbers are common, `avx2` takes over.
#include "read/long_numbers.h"
#include "read/span_avx2.h"

#ifdef __x86_64__
enum {
  SIEVE_OVERLAP = 6, // whole lanes, and enough to show that a number is long
  SIEVE_RARITY = 8,  // numbers for each digit past a fourth; with fewer, `avx2` is faster
  SIEVE_NOTED = 3,
  SIEVE_MOST = SIEVE_RARITY * (LONG_CAPACITY - 16), // so the long ones always have room
};

// For each set of eight 16-bit lanes, the shuffle that moves them to the front.
static uint16_t sieve_shuffles[256][8];

static void sieve_prepare(void) {
  for (uint32_t lanes = 1; lanes < 256; lanes++) {
    sieve_shuffles[lanes][0] = (uint16_t)(0x0100 + 0x0202 * __builtin_ctz(lanes));
    memcpy(&sieve_shuffles[lanes][1], sieve_shuffles[lanes & (lanes - 1)], 7 * sizeof(uint16_t));
  }
}

// The 16-bit lanes whose second byte is a digit, given only digits and blanks.
TARGET_AVX2 static inline __m256i sieve_second_is_digit(__m256i text) {
  return _mm256_cmpgt_epi16(text, avx2_constant(_mm256_set1_epi16(('0' << 8) - 1)));
}

TARGET_AVX2 static inline __m256i sieve_two_digits(__m256i text) {
  return _mm256_maddubs_epi16(_mm256_subs_epu8(text, _mm256_set1_epi8('0')),
                              _mm256_set1_epi16(1 << 8 | 10));
}

// In each lane, the number whose blank is one of the lane's bytes; `ends` says if there is one.
TARGET_AVX2 static inline __m256i sieve_convert(const uint8_t *text, __m256i *ends) {
  const __m256i late = sieve_second_is_digit(avx2_load(text - 1));
  const __m256i low = _mm256_blendv_epi8(avx2_load(text - 2), avx2_load(text - 1), late);
  const __m256i high = _mm256_blendv_epi8(avx2_load(text - 4), avx2_load(text - 3), late);
  const __m256i has_high = sieve_second_is_digit(_mm256_min_epi16(_mm256_slli_epi16(low, 8), high));
  const __m256i goes_on = _mm256_and_si256(late, sieve_second_is_digit(avx2_load(text)));
  *ends = _mm256_andnot_si256(goes_on, sieve_second_is_digit(low));
  const __m256i hundreds = _mm256_and_si256(has_high, _mm256_set1_epi16(100));
  return _mm256_add_epi16(sieve_two_digits(low),
                          _mm256_mullo_epi16(sieve_two_digits(high), hundreds));
}

// Stores the lanes of `numbers` that `row` names, and spare values after them. `row` is their mask
// times 16, and so the offset of their shuffle.
TARGET_AVX2 static inline uint32_t *sieve_keep(uint32_t *values, __m128i numbers, uint64_t row) {
  const __m128i shuffle = _mm_loadu_si128((const __m128i *)((const char *)sieve_shuffles + row));
  _mm256_storeu_si256((__m256i *)values, _mm256_cvtepu16_epi32(_mm_shuffle_epi8(numbers, shuffle)));
  return values + _mm_popcnt_u64(row);
}

TARGET_AVX2 static inline uint32_t *sieve_span(uint32_t *values, const uint8_t *span) {
  __m256i ends[2];
  const __m256i first = sieve_convert(span, &ends[0]);
  const __m256i second = sieve_convert(span + 32, &ends[1]);
  // Packing swaps the two middle quarters.
  const uint64_t rows =
      (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_packs_epi16(ends[0], ends[1])) << 4;
  values =
      sieve_keep(values, _mm256_castsi256_si128(first), rows & 0xFF0 << SIEVE_OVERLAP / 2 & 0xFF0);
  values = sieve_keep(values, _mm256_extracti128_si256(first, 1), rows >> 16 & 0xFF0);
  values = sieve_keep(values, _mm256_castsi256_si128(second), rows >> 8 & 0xFF0);
  return sieve_keep(values, _mm256_extracti128_si256(second, 1), rows >> 24 & 0xFF0);
}

// The last eight may overlap those before them.
TARGET_AVX2 static inline bool short_in_range(const uint32_t *values, size_t count, Range range) {
  if (range.min == 0 && range.max >= SHORT_MAX) {
    return true;
  }
  __m256i widest = _mm256_setzero_si256();
  for (size_t i = 0; i < count; i += 8) {
    const __m256i some =
        _mm256_loadu_si256((const __m256i *)(values + (i + 8 < count ? i : count - 8)));
    widest = avx2_widen(widest, some, range);
  }
  return avx2_within(widest, range);
}

// A span with a number of more than four digits.
typedef struct LongSpan {
  uint64_t digits;
  const uint8_t *bytes;
  const uint32_t *values; // where its own begin
} LongSpan;

// A few are noted whether or not they are there, since no branch could predict how many a span has.
TARGET_AVX2 static inline void sieve_note(LongNumbers *longs, const uint32_t *values,
                                          const LongSpan *span, const LongSpan *end) {
  size_t count = 0;
  for (; span < end; span++) {
    const uint64_t ends = span_ends(span->digits, SIEVE_OVERLAP);
    const size_t taken = (size_t)(span->values - values);
    uint64_t left = ends & span_long_runs(span->digits, SHORT_DIGITS) << (SHORT_DIGITS + 1);
    size_t next = count;
    count += (size_t)_mm_popcnt_u64(left);
    do {
#pragma GCC unroll 4
      for (size_t i = 0; i < SIEVE_NOTED; i++, next++, left = _blsr_u64(left)) {
        const uint64_t place = _tzcnt_u64(left);
        longs->ends[next] = span->bytes + place;
        longs->places[next] = taken + (size_t)_mm_popcnt_u64(_bzhi_u64(ends, (uint32_t)place));
      }
    } while (left != 0);
  }
  longs->count = count;
}

// Goes on until the digits past a number's fourth are too common. It lists the spans that have any,
// with no branch. Not inlined, so that `avx2` uses the same pages of the stack.
TARGET_AVX2 __attribute__((noinline)) static size_t sieve_take(Input *input, Range range,
                                                               uint32_t *values, size_t room) {
  LongSpan spans[LONG_CAPACITY];
  LongSpan *listed = spans;
  uint32_t *next = values;
  uintptr_t least_next = (uintptr_t)values - SPAN_ROOM * sizeof *values;
  const uint8_t *span = input->cursor - SIEVE_OVERLAP;
  const uint8_t *const last = input->end - SPAN;
  for (uint64_t digits; span <= last && next <= values + room && avx2_classify(span, &digits);
       span += SPAN - SIEVE_OVERLAP) {
    const uint64_t runs = span_long_runs(digits, SHORT_DIGITS);
    least_next += (size_t)_mm_popcnt_u64(runs) * SIEVE_RARITY * sizeof *values;
    if ((uintptr_t)next < least_next) {
      break;
    }
    const LongSpan own = {digits, span, next};
    *listed = own;
    listed = runs != 0 ? listed + 1 : listed;
    next = sieve_span(next, span);
  }
  const size_t count = (size_t)(next - values);
  LongNumbers longs;
  sieve_note(&longs, values, spans, listed);
  if (count < 8 || !long_complete(&longs, values, range) || !short_in_range(values, count, range)) {
    return 0;
  }
  span_stop(input, span + SIEVE_OVERLAP);
  return count;
}

TARGET_AVX2 size_t scan_sieve(Input *input, Range range, uint32_t *values, size_t wanted) {
  if (sieve_shuffles[1][0] == 0) {
    sieve_prepare();
  }
  input_refill(input);
  const size_t most = wanted < SIEVE_MOST ? wanted : (size_t)SIEVE_MOST;
  const size_t count = most < SPAN_ROOM ? 0 : sieve_take(input, range, values, most - SPAN_ROOM);
  return count <= wanted / 2 ? count + scan_avx2(input, range, values + count, wanted - count)
                             : count;
}
#endif
