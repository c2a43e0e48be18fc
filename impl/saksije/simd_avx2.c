// The streaming sweep, eight pairs of pots at a time. A prefix sum inside the vector leaves one
// addition between each vector and the next, where the scalar sweep has one between each two pots.
#include "saksije/lanes.h"

#ifdef __x86_64__
#include <immintrin.h>

TARGET_AVX2 static inline __m256i prefix_sums_of_8(__m256i lanes) {
  lanes = _mm256_add_epi32(lanes, _mm256_slli_epi64(lanes, 32));
  const __m256i second_of_half = _mm256_set_epi64x(0x0706050407060504, -1, 0x0706050407060504, -1);
  lanes = _mm256_add_epi32(lanes, _mm256_shuffle_epi8(lanes, second_of_half));
  const __m256i half_totals = _mm256_shuffle_epi32(lanes, 0xFF);
  return _mm256_add_epi32(lanes, _mm256_permute2x128_si256(half_totals, half_totals, 0x08));
}

// Four pots, and in the upper half the four that come eight later.
TARGET_AVX2 static inline __m256 two_quartets(const uint32_t *amounts) {
  const __m128i lower = _mm_loadu_si128((const __m128i *)amounts);
  const __m128i upper = _mm_loadu_si128((const __m128i *)(amounts + 8));
  return _mm256_castsi256_ps(_mm256_inserti128_si256(_mm256_castsi128_si256(lower), upper, 1));
}

TARGET_AVX2 static inline uint64_t total_of_4(__m256i lanes) {
  uint64_t each[4];
  _mm256_storeu_si256((__m256i *)each, lanes);
  return each[0] + each[1] + each[2] + each[3];
}

TARGET_AVX2 static bool sweep_run_avx2(Sweep *sweep, const uint32_t *amounts, size_t count,
                                       uint32_t k) {
  const __m256i kept = _mm256_set1_epi32((int32_t)k);
  __m256i balance = _mm256_set1_epi32((int32_t)sweep->balance);
  __m256i pairs = _mm256_setzero_si256();
  __m256i uppers = _mm256_setzero_si256();
  __m256i seen_bits = _mm256_setzero_si256();
  for (size_t i = 0; i < count; i += 16) {
    const __m256 early = two_quartets(amounts + i);
    const __m256 late = two_quartets(amounts + i + 4);
    const __m256i left =
        _mm256_sub_epi32(_mm256_castps_si256(_mm256_shuffle_ps(early, late, 0x88)), kept);
    const __m256i right =
        _mm256_sub_epi32(_mm256_castps_si256(_mm256_shuffle_ps(early, late, 0xDD)), kept);
    const __m256i moves = prefix_sums_of_8(_mm256_add_epi32(left, right));
    const __m256i after = _mm256_add_epi32(balance, moves);
    const __m256i first = _mm256_abs_epi32(_mm256_sub_epi32(after, right));
    const __m256i second = _mm256_abs_epi32(after);
    balance = _mm256_add_epi32(balance, _mm256_permutevar8x32_epi32(moves, _mm256_set1_epi32(7)));
    const __m256i costs = _mm256_add_epi32(first, second);
    seen_bits = _mm256_or_si256(seen_bits, _mm256_or_si256(first, second));
    pairs = _mm256_add_epi64(pairs, costs);
    uppers = _mm256_add_epi64(uppers, _mm256_srli_epi64(costs, 32));
  }
  sweep->cost += cost_of_pairs(total_of_4(pairs), total_of_4(uppers));
  sweep->balance = _mm_cvtsi128_si32(_mm256_castsi256_si128(balance));
  return _mm256_testz_si256(seen_bits, _mm256_set1_epi32(-RUN_REACH)) != 0;
}

TARGET_AVX2 Outcome saksije_simd_avx2(Header header, Source *source) {
  return sweep_in_lanes(header, source, 16, sweep_run_avx2);
}
#endif
