// Sixteen numbers at a time, without leaving the vector registers. One instruction compresses the
// places where numbers end, and another moves four digits of each number into a lane of its own.
#include "read/stride.h"

#ifdef __x86_64__
#include <immintrin.h>

TARGET_AVX512 static inline __m512i avx512_byte_places(void) {
  return _mm512_set_epi64(0x3F3E3D3C3B3A3938, 0x3736353433323130, 0x2F2E2D2C2B2A2928,
                          0x2726252423222120, 0x1F1E1D1C1B1A1918, 0x1716151413121110,
                          0x0F0E0D0C0B0A0908, 0x0706050403020100);
}

// `coded` holds 16 plus each digit, and 0 elsewhere. Each lane of `places` names four bytes of it,
// last digit first. Gives their value up to the first non-digit, in the lanes still `open`, and
// closes the lanes that met one.
TARGET_AVX512 static inline __m512i avx512_fold(__m512i coded, __m512i places, __mmask16 *open) {
  const __m512i lanes = _mm512_permutexvar_epi8(places, coded);
  const __m512i gaps = _mm512_andnot_si512(lanes, _mm512_set1_epi8(16));
  const __m512i before_gap = _mm512_sub_epi32(gaps, _mm512_set1_epi32(1));
  const __m512i digits = _mm512_ternarylogic_epi32(lanes, before_gap, _mm512_set1_epi8(15), 0x80);
  const __m512i pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(10 << 8 | 1));
  const __m512i value = _mm512_maskz_madd_epi16(*open, pairs, _mm512_set1_epi32(100 << 16 | 1));
  *open = _mm512_mask_testn_epi32_mask(*open, gaps, gaps);
  return value;
}

// The first sixteen numbers that end at `ends`, a list of places.
TARGET_AVX512 static ALWAYS_INLINE __m512i avx512_convert(__m512i coded, __m512i ends,
                                                          uint32_t width) {
  const __m512i lane_of_byte =
      _mm512_and_si512(_mm512_srli_epi32(avx512_byte_places(), 2), _mm512_set1_epi8(15));
  const __m512i places = _mm512_permutexvar_epi8(lane_of_byte, ends);
  __mmask16 open = 0xFFFF;
  __m512i value = avx512_fold(coded, _mm512_sub_epi8(places, _mm512_set1_epi32(0x04030201)), &open);
  if (width > 4) {
    const __m512i middle =
        avx512_fold(coded, _mm512_sub_epi8(places, _mm512_set1_epi32(0x08070605)), &open);
    value = _mm512_add_epi32(value, _mm512_madd_epi16(middle, _mm512_set1_epi32(10000)));
  }
  if (width > 8) {
    const __m512i high = _mm512_min_epu32(
        avx512_fold(coded, _mm512_sub_epi8(places, _mm512_set1_epi32(0x0C0B0A09)), &open),
        _mm512_set1_epi32(HIGH_DIGITS_CAP));
    value = _mm512_add_epi32(value, _mm512_mullo_epi32(high, _mm512_set1_epi32(100000000)));
  }
  return value;
}

TARGET_AVX512 static inline uint32_t avx512_out_of_range(__m512i numbers, Range range) {
  return _mm512_cmpgt_epu32_mask(_mm512_sub_epi32(numbers, _mm512_set1_epi32((int32_t)range.min)),
                                 _mm512_set1_epi32((int32_t)(range.max - range.min)));
}

TARGET_AVX512 static ALWAYS_INLINE size_t avx512_scan_width(Input *input, Range range,
                                                            uint32_t *values, size_t wanted,
                                                            uint32_t width, bool check_range) {
  // A blank is the one byte that this table gives for its own low four bits.
  const __m512i blanks = _mm512_broadcast_i32x4(
      _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0));
  const uint8_t *const end = input->end;
  const uint8_t *next = input->cursor;
  size_t count = 0;
  for (; end - next >= SPAN && count + SPAN_ROOM <= wanted; next += span_stride(width)) {
    const __m512i text = _mm512_loadu_si512(next - span_overlap(width));
    const uint64_t digits =
        _mm512_cmple_epu8_mask(_mm512_sub_epi8(text, _mm512_set1_epi8('0')), _mm512_set1_epi8(9));
    const uint64_t known = digits | _mm512_cmpeq_epi8_mask(_mm512_shuffle_epi8(blanks, text), text);
    if (!span_is_plain(digits, known, width)) {
      break;
    }
    const __m512i coded = _mm512_subs_epu8(text, _mm512_set1_epi8('0' - 16));
    const uint64_t end_bits = span_ends(digits, width);
    const uint32_t found = (uint32_t)_mm_popcnt_u64(end_bits);
    const __m512i ends = _mm512_maskz_compress_epi8(end_bits, avx512_byte_places());
    __m512i numbers = avx512_convert(coded, ends, width);
    uint32_t strays = avx512_out_of_range(numbers, range);
    _mm512_storeu_si512(values + count, numbers);
    if (found > 16) {
      numbers = avx512_convert(coded, _mm512_alignr_epi32(ends, ends, 4), width);
      strays |= avx512_out_of_range(numbers, range) << 16;
      _mm512_storeu_si512(values + count + 16, numbers);
    }
    if (check_range && _bzhi_u32(strays, found) != 0) {
      break;
    }
    count += found;
  }
  span_stop(input, next);
  return count;
}

TARGET_AVX512 size_t scan_avx512(Input *input, Range range, uint32_t *values, size_t wanted) {
  input_refill(input);
  size_t count = 0;
  if (range.min == 0 && range.max >= 9999) {
    count = avx512_scan_width(input, range, values, wanted, 4, false);
  }
  if (count == 0) {
    count = avx512_scan_width(input, range, values, wanted, 8, true);
  }
  if (count == 0) {
    count = avx512_scan_width(input, range, values, wanted, PLAIN_DIGITS, true);
  }
  return count;
}
#endif
