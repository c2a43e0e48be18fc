// The streaming sweep, with four pots to each of eight lanes. A prefix sum inside the vector leaves
// one addition between each step and the next, where the scalar sweep has one between each two
// pots.
#include "saksije/lanes_avx2.h"

#ifdef __x86_64__
// Takes a lane from `first` and one from `second` in turn, in each half of the vector alone.
TARGET_AVX2 static inline void interleave_lanes(__m256i *first, __m256i *second) {
  const __m256i early = *first;
  *first = _mm256_unpacklo_epi32(early, *second);
  *second = _mm256_unpackhi_epi32(early, *second);
}

TARGET_AVX2 static bool sweep_run_avx2(Sweep *sweep, const uint32_t *amounts, size_t count,
                                       uint32_t k) {
  const __m256i kept = _mm256_set1_epi32((int32_t)k);
  __m256i balance = _mm256_set1_epi32((int32_t)sweep->balance);
  __m256i pairs = _mm256_setzero_si256();
  __m256i uppers = _mm256_setzero_si256();
  __m256i seen_bits = _mm256_setzero_si256();
  for (size_t i = 0; i < count; i += RUN_STEP_AVX2) {
    __m256i pots[4];
#pragma GCC unroll 4
    for (size_t j = 0; j < 4; j++) {
      pots[j] = _mm256_sub_epi32(_mm256_loadu_si256((const __m256i *)(amounts + i) + j), kept);
    }
    // Of each eight pots, the first four go to a lane of the lower half, and the rest to the upper.
    interleave_lanes(&pots[0], &pots[2]);
    interleave_lanes(&pots[1], &pots[3]);
    interleave_lanes(&pots[0], &pots[1]);
    interleave_lanes(&pots[2], &pots[3]);
    const __m256i fours =
        _mm256_add_epi32(_mm256_add_epi32(pots[0], pots[1]), _mm256_add_epi32(pots[2], pots[3]));
    const __m256i swapped = _mm256_permute2x128_si256(fours, fours, 1);
    const __m256i moves = prefix_sums_of_4(_mm256_add_epi32(fours, swapped));
    __m256i after = _mm256_sub_epi32(_mm256_add_epi32(balance, moves),
                                     _mm256_blend_epi32(swapped, _mm256_setzero_si256(), 0xF0));
    balance = _mm256_add_epi32(balance, _mm256_shuffle_epi32(moves, 0xFF));
    __m256i costs = _mm256_setzero_si256();
#pragma GCC unroll 4
    for (size_t j = 4; j > 0; j--) {
      const __m256i cost = _mm256_abs_epi32(after);
      costs = _mm256_add_epi32(costs, cost);
      seen_bits = _mm256_or_si256(seen_bits, cost);
      after = _mm256_sub_epi32(after, pots[j - 1]);
    }
    pairs = _mm256_add_epi64(pairs, costs);
    uppers = _mm256_add_epi64(uppers, _mm256_srli_epi64(costs, 32));
  }
  sweep->cost += cost_of_pairs(total_of_4(pairs), total_of_4(uppers));
  sweep->balance = _mm_cvtsi128_si32(_mm256_castsi256_si128(balance));
  return _mm256_testz_si256(seen_bits, _mm256_set1_epi32(-RUN_REACH)) != 0;
}

TARGET_AVX2 Outcome saksije_simd_avx2(Header header, Source *source) {
  Sweep sweep = {0, 0};
  for (Block block; (block = sweep_fused_avx2(&sweep, source, header.parameter)).count > 0;) {
    sweep = sweep_in_lanes(sweep, block, header.parameter, RUN_STEP_AVX2, sweep_run_avx2);
  }
  return sweep_outcome(sweep);
}
#endif
