// A span, as the two methods of the AVX-512 reader look at it.
#ifndef HEADROOM_SPAN_AVX512_H
#define HEADROOM_SPAN_AVX512_H

#include "read/stride.h"

#ifdef __x86_64__
#include <immintrin.h>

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

// Digits and blanks are the bytes that this table gives back for their own low six bits.
TARGET_AVX512 static inline __m512i avx512_legal_bytes(void) {
  const uint64_t places = UINT64_C(0x3FF) << '0' | UINT64_C(1) << ' ' | UINT64_C(0x1F) << '\t';
  return _mm512_mask_mov_epi8(_mm512_set1_epi8(' '), places, avx512_byte_places());
}

TARGET_AVX512 static inline bool avx512_has_stray(__m512i text, __m512i legal) {
  return _mm512_cmpneq_epi8_mask(_mm512_permutexvar_epi8(text, legal), text) != 0;
}

// Keeps each lane's greatest distance above the range's minimum. A number below it wraps around.
TARGET_AVX512 static inline __m512i avx512_widen(__m512i widest, __m512i numbers, Range range) {
  return _mm512_max_epu32(widest, _mm512_sub_epi32(numbers, _mm512_set1_epi32((int32_t)range.min)));
}

TARGET_AVX512 static inline bool avx512_within(__m512i widest, Range range) {
  return _mm512_cmpgt_epu32_mask(widest, _mm512_set1_epi32((int32_t)(range.max - range.min))) == 0;
}

// The method for input whose numbers mostly have up to four digits.
Scan avx512_scan_short;
#endif

#endif
