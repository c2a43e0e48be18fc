// The two passes of `avx2` without its loop over numbers. One instruction compresses the places
// where numbers end, and another gathers four digits of sixteen numbers at once. Each group of four
// digits goes to a plane of its own, so that the second pass converts with every lane full.
// Short numbers have a faster method, which is tried first.
#include "read/span_avx512.h"

#ifdef __x86_64__
enum { AVX512_PLANES = 3, AVX512_PLANE_LENGTH = 1024 };

// Entry i of plane p holds the bytes 4p + 1 to 4p + 4 before the end of number i, nearest first.
static inline uint32_t *avx512_plane(uint32_t *planes, size_t plane) {
  return planes + plane * AVX512_PLANE_LENGTH;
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
  const __m512i middle = avx512_fold(avx512_plane(planes, 1) + first, &open);
  value = _mm512_add_epi32(value, _mm512_madd_epi16(middle, _mm512_set1_epi32(10000)));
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
  __m512i widest = _mm512_setzero_si512();
  for (size_t i = 0; i < count; i += 16) {
    const __m512i numbers = avx512_convert(planes, i, width);
    widest = avx512_widen(widest, numbers, range);
    _mm512_storeu_si512(values + i, numbers);
  }
  return avx512_within(widest, range);
}

TARGET_AVX512 static ALWAYS_INLINE size_t avx512_scan_width(Input *input, Range range,
                                                            uint32_t *values, size_t wanted,
                                                            uint32_t width, uint32_t *planes) {
  const __m512i legal = avx512_legal_bytes();
  const __m512i zero = avx512_constant(_mm512_set1_epi8('0'));
  const uint32_t overlap = width + 1; // so that a span holds the whole of its first number
  const size_t room = wanted < AVX512_PLANE_LENGTH ? wanted : (size_t)AVX512_PLANE_LENGTH;
  const uint8_t *const last = input->end - SPAN;
  const uint8_t *next = input->cursor;
  size_t count = 0;
  size_t one_gather = 16;
  size_t crowded = 0;
  for (; next <= last && count + SPAN_ROOM <= room; next += SPAN - overlap) {
    const __m512i text = _mm512_loadu_si512(next - overlap);
    const uint64_t digits = _mm512_cmpge_epu8_mask(text, zero);
    if (avx512_has_stray(text, legal) || span_long_runs(digits, width) != 0) {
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
  if (count > 0 && !avx512_convert_all(planes, count, width, range, values)) {
    return scan_buffered(input, range, values, wanted); // stops just before any culprit
  }
  span_stop(input, next);
  return count;
}

// Not inlined, so that the method for short numbers uses the same pages of the stack.
TARGET_AVX512 __attribute__((noinline)) static size_t
avx512_scan_long(Input *input, Range range, uint32_t *values, size_t count, size_t wanted) {
  uint32_t planes[AVX512_PLANES * AVX512_PLANE_LENGTH] ALIGNED(64);
  count += avx512_scan_width(input, range, values + count, wanted - count, 8, planes);
  return count > 0 ? count : avx512_scan_width(input, range, values, wanted, PLAIN_DIGITS, planes);
}

TARGET_AVX512 size_t scan_avx512(Input *input, Range range, uint32_t *values, size_t wanted) {
  input_refill(input);
  const size_t count = avx512_scan_short(input, range, values, wanted);
  // Small blocks would cost the kernel more than a wider method does.
  return count < wanted / 2 ? avx512_scan_long(input, range, values, count, wanted) : count;
}
#endif
