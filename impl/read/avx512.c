// The two passes of `avx2` without its loop over numbers. One instruction compresses the places
// where numbers end, and another gathers four digits of sixteen numbers at once. Each group of four
// digits goes to a plane of its own, so that the second pass converts with every lane full.
#include "read/long_numbers.h"

#ifdef __x86_64__
#include <immintrin.h>

enum { AVX512_PLANES = 3, AVX512_PLANE_LENGTH = 1024 };

// Entry i of plane p holds the bytes 4p + 1 to 4p + 4 before the end of number i, nearest first.
// Where only the first is needed, it takes the room of all.
static inline uint32_t *avx512_plane(uint32_t *planes, size_t plane) {
  return planes + plane * AVX512_PLANE_LENGTH;
}

// Hides a constant's value, which gcc would otherwise build afresh in every turn of a loop.
TARGET_AVX512 static inline __m512i avx512_constant(__m512i value) {
  __asm__("" : "+v"(value));
  return value;
}

TARGET_AVX512 static inline __m512i avx512_byte_places(void) {
  return _mm512_set_epi64(0x3F3E3D3C3B3A3938, 0x3736353433323130, 0x2F2E2D2C2B2A2928,
                          0x2726252423222120, 0x1F1E1D1C1B1A1918, 0x1716151413121110,
                          0x0F0E0D0C0B0A0908, 0x0706050403020100);
}

// `ends` lists places in `text`. Files the first sixteen from entry `count` on.
TARGET_AVX512 static ALWAYS_INLINE void avx512_gather(uint32_t *planes, size_t count, __m512i text,
                                                      __m512i ends, uint32_t width) {
  const __m512i lane_of_byte =
      _mm512_and_si512(_mm512_srli_epi32(avx512_byte_places(), 2), _mm512_set1_epi8(15));
  const __m512i places = _mm512_permutexvar_epi8(lane_of_byte, ends);
#pragma GCC unroll 3
  for (uint32_t plane = 0; 4 * plane < width; plane++) {
    const __m512i back = _mm512_set1_epi32((int32_t)(0x04030201 + 0x04040404 * plane));
    _mm512_storeu_si512(avx512_plane(planes, plane) + count,
                        _mm512_permutexvar_epi8(_mm512_sub_epi8(places, back), text));
  }
}

// The value of each lane's digits up to its first blank, in the lanes still `open`. Closes those
// that met a blank. Of the bytes that can be here, only digits have the bit 16.
TARGET_AVX512 static inline __m512i avx512_fold(const uint32_t *plane, __mmask16 *open) {
  const __m512i text = _mm512_load_si512(plane);
  const __m512i gaps = _mm512_andnot_si512(text, _mm512_set1_epi8(16));
  const __m512i before_gap = _mm512_sub_epi32(gaps, _mm512_set1_epi32(1));
  const __m512i digits =
      _mm512_and_si512(_mm512_subs_epu8(text, _mm512_set1_epi8('0')), before_gap);
  const __m512i pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(10 << 8 | 1));
  const __m512i value = _mm512_maskz_madd_epi16(*open, pairs, _mm512_set1_epi32(100 << 16 | 1));
  *open = _mm512_mask_testn_epi32_mask(*open, gaps, gaps);
  return value;
}

TARGET_AVX512 static ALWAYS_INLINE __m512i avx512_convert(uint32_t *planes, size_t first,
                                                          uint32_t width) {
  __mmask16 open = 0xFFFF;
  __m512i value = avx512_fold(avx512_plane(planes, 0) + first, &open);
  if (width > 4) {
    const __m512i middle = avx512_fold(avx512_plane(planes, 1) + first, &open);
    value = _mm512_add_epi32(value, _mm512_madd_epi16(middle, _mm512_set1_epi32(10000)));
  }
  if (width > 8) {
    const __m512i high = _mm512_min_epu32(avx512_fold(avx512_plane(planes, 2) + first, &open),
                                          _mm512_set1_epi32(HIGH_DIGITS_CAP));
    value = _mm512_add_epi32(
        value, _mm512_mullo_epi32(high, avx512_constant(_mm512_set1_epi32(100000000))));
  }
  return value;
}

// Returns whether every value is in range.
TARGET_AVX512 static ALWAYS_INLINE bool
avx512_convert_all(uint32_t *planes, size_t count, uint32_t width, Range range, uint32_t *values) {
  for (uint32_t plane = 0; 4 * plane < width; plane++) {
    // Spare lanes repeat the first number, and so are in range with it.
    _mm512_storeu_si512(avx512_plane(planes, plane) + count,
                        _mm512_set1_epi32((int32_t)avx512_plane(planes, plane)[0]));
  }
  if (width == SHORT_DIGITS && holds_all_short(range)) {
    for (size_t i = 0; i < count; i += 16) {
      _mm512_storeu_si512(values + i, avx512_convert(planes, i, width));
    }
    return true;
  }
  __m512i widest = _mm512_setzero_si512();
  for (size_t i = 0; i < count; i += 16) {
    const __m512i numbers = avx512_convert(planes, i, width);
    widest =
        _mm512_max_epu32(widest, _mm512_sub_epi32(numbers, _mm512_set1_epi32((int32_t)range.min)));
    _mm512_storeu_si512(values + i, numbers);
  }
  return _mm512_cmpgt_epu32_mask(widest, _mm512_set1_epi32((int32_t)(range.max - range.min))) == 0;
}

TARGET_AVX512 static ALWAYS_INLINE size_t avx512_scan_width(Input *input, Range range,
                                                            uint32_t *values, size_t wanted,
                                                            uint32_t width, uint32_t *planes) {
  // Digits and blanks are the bytes that this table gives back for their own low six bits.
  const uint64_t legal_places =
      UINT64_C(0x3FF) << '0' | UINT64_C(1) << ' ' | UINT64_C(0x1F) << '\t';
  const __m512i legal =
      _mm512_mask_mov_epi8(_mm512_set1_epi8(' '), legal_places, avx512_byte_places());
  const __m512i zero = avx512_constant(_mm512_set1_epi8('0'));
  const uint32_t overlap = width + 1; // so that a span holds the whole of its first number
  const size_t capacity = width == 4 ? AVX512_PLANES * AVX512_PLANE_LENGTH : AVX512_PLANE_LENGTH;
  const size_t room = wanted < capacity ? wanted : capacity;
  const uint8_t *const last = input->end - SPAN;
  const uint8_t *next = input->cursor;
  size_t count = 0;
  size_t one_gather = 16;
  size_t crowded = 0;
  LongNumbers longs;
  longs.count = 0;
  for (; next <= last && count + SPAN_ROOM <= room; next += SPAN - overlap) {
    const __m512i text = _mm512_loadu_si512(next - overlap);
    const uint64_t digits = _mm512_cmpge_epu8_mask(text, zero);
    const uint64_t strays = _mm512_cmpneq_epi8_mask(_mm512_permutexvar_epi8(text, legal), text);
    if (strays != 0 ||
        (width == SHORT_DIGITS ? !long_note(&longs, next - overlap, digits, overlap, count)
                               : span_long_runs(digits, width) != 0)) {
      break;
    }
    const uint64_t end_bits = span_ends(digits, overlap);
    const size_t found = (size_t)_mm_popcnt_u64(end_bits);
    const __m512i ends = _mm512_maskz_compress_epi8(end_bits, avx512_byte_places());
    avx512_gather(planes, count, text, ends, width);
    if (found > one_gather) {
      // Once one span in four needs two, all get two, which is easier to predict.
      one_gather = 64 * ++crowded > count + 128 ? 0 : one_gather;
      avx512_gather(planes, count + 16, text, _mm512_alignr_epi32(ends, ends, 4), width);
    }
    count += found;
  }
  if (count > 0 && !(avx512_convert_all(planes, count, width, range, values) &&
                     long_complete(&longs, values, range))) {
    return scan_buffered(input, range, values, wanted); // stops just before any culprit
  }
  span_stop(input, next);
  return count;
}

TARGET_AVX512 size_t scan_avx512(Input *input, Range range, uint32_t *values, size_t wanted) {
  uint32_t planes[AVX512_PLANES * AVX512_PLANE_LENGTH] ALIGNED(64);
  input_refill(input);
  size_t count = avx512_scan_width(input, range, values, wanted, 4, planes);
  if (count < wanted / 2) { // small blocks would cost the kernel more than a wider method does
    count += avx512_scan_width(input, range, values + count, wanted - count, 8, planes);
  }
  if (count == 0) {
    count = avx512_scan_width(input, range, values, wanted, PLAIN_DIGITS, planes);
  }
  return count;
}
#endif
