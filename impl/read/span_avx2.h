// A span, as the two AVX2 readers look at it.
#ifndef HEADROOM_SPAN_AVX2_H
#define HEADROOM_SPAN_AVX2_H

#include "read/stride.h"

#ifdef __x86_64__
#include <immintrin.h>

enum { WIDE_SLOT = 16 }; // bytes, which hold any plain number

// Each wide slot holds plain text that ends with a number, and seven spare slots follow. Puts the
// numbers at the start, and returns whether every one is plain and in range.
bool avx2_convert_in_place(uint32_t *slots, size_t count, Range range);

// Hides a constant's value: knowing it, gcc spends two instructions on a comparison.
TARGET_AVX2 static inline __m256i avx2_constant(__m256i value) {
  __asm__("" : "+x"(value));
  return value;
}

TARGET_AVX2 static inline __m256i avx2_load(const uint8_t *bytes) {
  return _mm256_loadu_si256((const __m256i *)bytes);
}

// Keeps each lane's greatest distance above the range's minimum. A number below it wraps around.
TARGET_AVX2 static inline __m256i avx2_widen(__m256i widest, __m256i numbers, Range range) {
  return _mm256_max_epu32(widest, _mm256_sub_epi32(numbers, _mm256_set1_epi32((int32_t)range.min)));
}

TARGET_AVX2 static inline bool avx2_within(__m256i widest, Range range) {
  const __m256i allowed = _mm256_set1_epi32((int32_t)(range.max - range.min));
  return _mm256_movemask_epi8(_mm256_cmpeq_epi32(_mm256_max_epu32(widest, allowed), allowed)) == -1;
}

// The span's digits as a bitmask. False if it holds anything but digits and blanks.
TARGET_AVX2 static inline bool avx2_classify(const uint8_t *span, uint64_t *digits) {
  // A blank is the one byte that this table gives for its own low four bits.
  const __m256i blanks = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0));
  __m256i known = _mm256_set1_epi8(-1);
  *digits = 0;
#pragma GCC unroll 2
  for (size_t i = 0; i < SPAN; i += 32) {
    const __m256i text = avx2_load(span + i);
    // The addition moves '0' to '9' to the top of the signed range.
    const __m256i digit = _mm256_cmpgt_epi8(_mm256_add_epi8(text, _mm256_set1_epi8(127 - '9')),
                                            _mm256_set1_epi8(127 - 10));
    const __m256i blank = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(blanks, text), text);
    *digits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(digit) << i;
    known = _mm256_and_si256(known, _mm256_or_si256(digit, blank));
  }
  return _mm256_movemask_epi8(known) == -1;
}
#endif

#endif
