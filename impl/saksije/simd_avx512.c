// The vector sweep with four pots to each of sixteen lanes, and shifts that cross the whole
// register.
#include "saksije/lanes.h"

#ifdef __x86_64__
#include <immintrin.h>

enum { RUN_STEP_AVX512 = 64 };

TARGET_AVX512 static inline __m512i prefix_sums_of_16(__m512i lanes) {
  const __m512i zero = _mm512_setzero_si512();
  lanes = _mm512_add_epi32(lanes, _mm512_alignr_epi32(lanes, zero, 16 - 1));
  lanes = _mm512_add_epi32(lanes, _mm512_alignr_epi32(lanes, zero, 16 - 2));
  lanes = _mm512_add_epi32(lanes, _mm512_alignr_epi32(lanes, zero, 16 - 4));
  return _mm512_add_epi32(lanes, _mm512_alignr_epi32(lanes, zero, 16 - 8));
}

TARGET_AVX512 static inline uint64_t total_of_8(__m512i lanes) {
  uint64_t each[8];
  _mm512_storeu_si512(each, lanes);
  return each[0] + each[1] + each[2] + each[3] + each[4] + each[5] + each[6] + each[7];
}

// Deals 32 lanes out in turn: to `first`, then to `second`.
TARGET_AVX512 static inline void deal_lanes(__m512i *first, __m512i *second) {
  const __m512i evens = _mm512_set_epi32(30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0);
  const __m512i odds = _mm512_add_epi32(evens, _mm512_set1_epi32(1));
  const __m512i early = *first;
  *first = _mm512_permutex2var_epi32(early, evens, *second);
  *second = _mm512_permutex2var_epi32(early, odds, *second);
}

TARGET_AVX512 static bool sweep_run_avx512(Sweep *sweep, const uint32_t *amounts, size_t count,
                                           uint32_t k) {
  const __m512i kept = _mm512_set1_epi32((int32_t)k);
  __m512i balance = _mm512_set1_epi32((int32_t)sweep->balance);
  __m512i pairs = _mm512_setzero_si512();
  __m512i uppers = _mm512_setzero_si512();
  __m512i seen_bits = _mm512_setzero_si512();
  for (size_t i = 0; i < count; i += RUN_STEP_AVX512) {
    __m512i pots[4];
#pragma GCC unroll 4
    for (size_t j = 0; j < 4; j++) {
      pots[j] = _mm512_sub_epi32(_mm512_loadu_si512(amounts + i + 16 * j), kept);
    }
    deal_lanes(&pots[0], &pots[1]);
    deal_lanes(&pots[2], &pots[3]);
    deal_lanes(&pots[0], &pots[2]);
    deal_lanes(&pots[1], &pots[3]);
    const __m512i moves = prefix_sums_of_16(
        _mm512_add_epi32(_mm512_add_epi32(pots[0], pots[1]), _mm512_add_epi32(pots[2], pots[3])));
    __m512i after = _mm512_add_epi32(balance, moves);
    balance = _mm512_add_epi32(balance, _mm512_permutexvar_epi32(_mm512_set1_epi32(15), moves));
    __m512i costs = _mm512_setzero_si512();
#pragma GCC unroll 4
    for (size_t j = 4; j > 0; j--) {
      const __m512i cost = _mm512_abs_epi32(after);
      costs = _mm512_add_epi32(costs, cost);
      seen_bits = _mm512_or_si512(seen_bits, cost);
      after = _mm512_sub_epi32(after, pots[j - 1]);
    }
    pairs = _mm512_add_epi64(pairs, costs);
    uppers = _mm512_add_epi64(uppers, _mm512_srli_epi64(costs, 32));
  }
  sweep->cost += cost_of_pairs(total_of_8(pairs), total_of_8(uppers));
  sweep->balance = _mm_cvtsi128_si32(_mm512_castsi512_si128(balance));
  return _mm512_test_epi32_mask(seen_bits, _mm512_set1_epi32(-RUN_REACH)) == 0;
}

TARGET_AVX512 Outcome saksije_simd_avx512(Header header, Source *source) {
  Sweep sweep = {0, 0};
  for (Block block; (block = source->next(source)).count > 0;) {
    sweep = sweep_in_lanes(sweep, block, header.parameter, RUN_STEP_AVX512, sweep_run_avx512);
  }
  return sweep_outcome(sweep);
}
#endif
