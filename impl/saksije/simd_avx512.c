// The vector sweep with sixteen pots at a time, and shifts that cross the whole register.
#include "saksije/lanes.h"

#ifdef __x86_64__
#include <immintrin.h>

TARGET_AVX512 static inline __m512i prefix_sums_of_16(__m512i lanes) {
  const __m512i zero = _mm512_setzero_si512();
  lanes = _mm512_add_epi32(lanes, _mm512_alignr_epi32(lanes, zero, 16 - 1));
  lanes = _mm512_add_epi32(lanes, _mm512_alignr_epi32(lanes, zero, 16 - 2));
  lanes = _mm512_add_epi32(lanes, _mm512_alignr_epi32(lanes, zero, 16 - 4));
  return _mm512_add_epi32(lanes, _mm512_alignr_epi32(lanes, zero, 16 - 8));
}

TARGET_AVX512 static bool sweep_run_avx512(Sweep *run, const uint32_t *amounts, size_t count,
                                           uint32_t k) {
  __m512i balance = _mm512_set1_epi32((int32_t)run->balance);
  __m512i costs = _mm512_setzero_si512();
  __m512i seen_bits = _mm512_setzero_si512();
  for (size_t i = 0; i < count; i += 16) {
    const __m512i pots = _mm512_loadu_si512(amounts + i);
    const __m512i moves = prefix_sums_of_16(_mm512_sub_epi32(pots, _mm512_set1_epi32((int32_t)k)));
    seen_bits = _mm512_or_si512(seen_bits, pots);
    costs = _mm512_add_epi32(costs, _mm512_abs_epi32(_mm512_add_epi32(balance, moves)));
    balance = _mm512_add_epi32(balance, _mm512_permutexvar_epi32(_mm512_set1_epi32(15), moves));
  }
  const __m512i even_costs = _mm512_maskz_mov_epi32(0x5555, costs);
  run->cost =
      (uint64_t)_mm512_reduce_add_epi64(_mm512_add_epi64(even_costs, _mm512_srli_epi64(costs, 32)));
  run->balance = _mm_cvtsi128_si32(_mm512_castsi512_si128(balance));
  return _mm512_test_epi32_mask(seen_bits, _mm512_set1_epi32(-RUN_AMOUNT_LIMIT)) == 0;
}

TARGET_AVX512 Outcome saksije_simd_avx512(Header header, Source *source) {
  return sweep_in_lanes(header, source, sweep_run_avx512);
}
#endif
