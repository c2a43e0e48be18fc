// Two passes with no branch that depends on a number. The first copies the bytes before each
// number's end into a slot of 4, 8 or 16 bytes. The second blanks whatever precedes the number in
// its slot, and converts eight slots at a time.
#include "read/stride.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

enum { AVX2_SLOT_BYTES = 8192 };

TARGET_AVX2 static inline __m256i avx2_load(const uint8_t *bytes) {
  return _mm256_loadu_si256((const __m256i *)bytes);
}

TARGET_AVX2 static inline void avx2_classify(const uint8_t *span, uint64_t *digits,
                                             uint64_t *known) {
  // A blank is the one byte that this table gives for its own low four bits.
  const __m256i blanks = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0));
  *digits = *known = 0;
#pragma GCC unroll 2
  for (size_t i = 0; i < SPAN; i += 32) {
    const __m256i text = avx2_load(span + i);
    // The addition moves '0' to '9' to the top of the signed range.
    const __m256i digit = _mm256_cmpgt_epi8(_mm256_add_epi8(text, _mm256_set1_epi8(127 - '9')),
                                            _mm256_set1_epi8(127 - 10));
    const __m256i blank = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(blanks, text), text);
    *digits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(digit) << i;
    *known |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_or_si256(digit, blank)) << i;
  }
}

// Fills `copies` slots whether or not that many numbers end here: spare ones are overwritten.
TARGET_AVX2 static ALWAYS_INLINE uint64_t avx2_copy(uint8_t *slots, size_t slot_size,
                                                    const uint8_t *span, uint64_t ends,
                                                    size_t copies) {
#pragma GCC unroll 16
  for (size_t i = 0; i < copies; i++) {
    memcpy(slots + i * slot_size, span + _tzcnt_u64(ends) - slot_size, slot_size);
    ends = _blsr_u64(ends);
    __asm__("" ::: "memory"); // keeps the compiler from assembling vectors of slots, slowly
  }
  return ends;
}

// Reverses each lane of 4 or 8 bytes and clears it from its first non-digit on. Gives the value of
// each group of four digits, lowest first, and in `gaps` the non-digits.
TARGET_AVX2 static ALWAYS_INLINE __m256i avx2_fold(__m256i text, size_t lane, __m256i *gaps) {
  const __m128i reverse = lane == 4 ? _mm_set_epi64x(0x0C0D0E0F08090A0B, 0x0405060700010203)
                                    : _mm_set_epi64x(0x08090A0B0C0D0E0F, 0x0001020304050607);
  const __m256i zero = _mm256_set1_epi8('0');
  const __m256i minus_one = _mm256_set1_epi8(-1);
  text = _mm256_shuffle_epi8(text, _mm256_broadcastsi128_si256(reverse));
  *gaps = _mm256_cmpgt_epi8(zero, text);
  const __m256i before_gap = _mm256_andnot_si256(
      *gaps, lane == 4 ? _mm256_add_epi32(*gaps, minus_one) : _mm256_add_epi64(*gaps, minus_one));
  const __m256i digits = _mm256_and_si256(_mm256_sub_epi8(text, zero), before_gap);
  const __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
  return _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1));
}

TARGET_AVX2 static inline __m256i avx2_join(__m256i first, __m256i second) {
  return _mm256_madd_epi16(_mm256_packus_epi32(first, second), _mm256_set1_epi32(10000 << 16 | 1));
}

TARGET_AVX2 static inline __m256i avx2_odd_lanes(__m256i first, __m256i second) {
  return _mm256_castps_si256(_mm256_shuffle_ps(
      _mm256_castsi256_ps(first), _mm256_castsi256_ps(second), _MM_SHUFFLE(3, 1, 3, 1)));
}

TARGET_AVX2 static inline __m256i avx2_convert_wide(const uint8_t *slots) {
  const __m256i text[4] = {avx2_load(slots), avx2_load(slots + 32), avx2_load(slots + 64),
                           avx2_load(slots + 96)};
  __m256i gaps[3];
  const __m256i low = avx2_join(avx2_fold(_mm256_unpackhi_epi64(text[0], text[1]), 8, &gaps[0]),
                                avx2_fold(_mm256_unpackhi_epi64(text[2], text[3]), 8, &gaps[1]));
  const __m256i leading = avx2_odd_lanes(_mm256_unpacklo_epi64(text[0], text[1]),
                                         _mm256_unpacklo_epi64(text[2], text[3]));
  const __m256i is_long =
      _mm256_cmpeq_epi32(_mm256_packs_epi16(gaps[0], gaps[1]), _mm256_setzero_si256());
  const __m256i high =
      _mm256_min_epu32(avx2_fold(leading, 4, &gaps[2]),
                       _mm256_and_si256(is_long, _mm256_set1_epi32(HIGH_DIGITS_CAP)));
  const __m256i numbers =
      _mm256_add_epi32(low, _mm256_mullo_epi32(high, _mm256_set1_epi32(100000000)));
  return _mm256_permutevar8x32_epi32(numbers, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

TARGET_AVX2 static ALWAYS_INLINE __m256i avx2_convert(const uint8_t *slots, size_t slot_size) {
  __m256i gaps;
  if (slot_size == 4) {
    return avx2_fold(avx2_load(slots), 4, &gaps);
  }
  if (slot_size == 8) {
    const __m256i numbers = avx2_join(avx2_fold(avx2_load(slots), 8, &gaps),
                                      avx2_fold(avx2_load(slots + 32), 8, &gaps));
    return _mm256_permute4x64_epi64(numbers, _MM_SHUFFLE(3, 1, 2, 0));
  }
  return avx2_convert_wide(slots);
}

// Returns whether every value is in range.
TARGET_AVX2 static ALWAYS_INLINE bool
avx2_convert_all(uint8_t *slots, size_t slot_size, size_t count, Range range, uint32_t *values) {
  for (size_t i = 0; i < 7 && count > 0; i++) {
    memcpy(slots + (count + i) * slot_size, slots, slot_size); // so spare lanes are in range too
  }
  __m256i least = _mm256_set1_epi32((int32_t)range.min);
  __m256i most = _mm256_set1_epi32((int32_t)range.max);
  const __m256i bounds_before = _mm256_sub_epi32(most, least);
  for (size_t i = 0; i < count; i += 8) {
    const __m256i numbers = avx2_convert(slots + i * slot_size, slot_size);
    least = _mm256_min_epu32(least, numbers);
    most = _mm256_max_epu32(most, numbers);
    _mm256_storeu_si256((__m256i *)(values + i), numbers);
  }
  return _mm256_movemask_epi8(_mm256_cmpeq_epi32(_mm256_sub_epi32(most, least), bounds_before)) ==
         -1;
}

// `usual` numbers end in a span when they have about the digits that this width is for.
TARGET_AVX2 static ALWAYS_INLINE size_t avx2_scan_width(Input *input, Range range, uint32_t *values,
                                                        size_t wanted, uint32_t width,
                                                        size_t usual) {
  _Alignas(32) uint8_t slots[AVX2_SLOT_BYTES];
  const size_t slot_size = width <= 8 ? width : 16;
  const size_t room = wanted < sizeof slots / slot_size ? wanted : sizeof slots / slot_size;
  const uint8_t *const end = input->end;
  const uint8_t *next = input->cursor;
  size_t count = 0;
  for (; end - next >= SPAN && count + SPAN_ROOM <= room; next += span_stride(width)) {
    const uint8_t *const span = next - span_overlap(width);
    uint64_t digits;
    uint64_t known;
    avx2_classify(span, &digits, &known);
    if (!span_is_plain(digits, known, width)) {
      break;
    }
    uint64_t ends = span_ends(digits, width);
    uint8_t *slot = slots + count * slot_size;
    count += (size_t)_mm_popcnt_u64(ends);
    ends = avx2_copy(slot, slot_size, span, ends, usual);
    for (slot += usual * slot_size; ends != 0; slot += 8 * slot_size) {
      ends = avx2_copy(slot, slot_size, span, ends, 8);
    }
  }
  if (!avx2_convert_all(slots, slot_size, count, range, values)) {
    return scan_buffered(input, range, values, wanted); // stops just before the culprit
  }
  span_stop(input, next);
  return count;
}

TARGET_AVX2 size_t scan_avx2(Input *input, Range range, uint32_t *values, size_t wanted) {
  input_refill(input);
  size_t count = avx2_scan_width(input, range, values, wanted, 4, 15);
  if (count == 0) {
    count = avx2_scan_width(input, range, values, wanted, 8, 10);
  }
  if (count == 0) {
    count = avx2_scan_width(input, range, values, wanted, PLAIN_DIGITS, 6);
  }
  return count;
}
#endif
