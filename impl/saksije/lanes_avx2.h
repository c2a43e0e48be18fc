// What the two AVX2 sweeps share.
#ifndef HEADROOM_SAKSIJE_LANES_AVX2_H
#define HEADROOM_SAKSIJE_LANES_AVX2_H

#include "saksije/lanes.h"

#ifdef __x86_64__
#include <immintrin.h>

enum { RUN_STEP_AVX2 = 32 };

// Sweeps the blocks that the reader leaves in 16 bits, and returns the first that it does not.
Block sweep_fused_avx2(Sweep *sweep, Source *source, uint32_t k);

// In each half of the vector alone.
TARGET_AVX2 static inline __m256i prefix_sums_of_4(__m256i lanes) {
  lanes = _mm256_add_epi32(lanes, _mm256_slli_si256(lanes, 4));
  return _mm256_add_epi32(lanes, _mm256_slli_si256(lanes, 8));
}

TARGET_AVX2 static inline uint64_t total_of_4(__m256i lanes) {
  uint64_t each[4];
  _mm256_storeu_si256((__m256i *)each, lanes);
  return each[0] + each[1] + each[2] + each[3];
}
#endif

#endif
