// The sweep of `simd-avx2`, fused with the reader `sieve`: it takes short amounts in the 16 bits in
// which that finds them. Nothing widens them, two share a lane, and no balance can get out of reach
// within a block.
#include <stdlib.h>

#include "read/reading.h"
#include "saksije/lanes_avx2.h"

#ifdef __x86_64__
enum { FUSED_REACH = RUN_REACH - BLOCK_CAPACITY * SHORT_MAX };

// Each lane gets four pots in a row: the first two in `early`, and the others in `late`.
TARGET_AVX2 static inline void load_fours(const uint16_t *amounts, __m256i *early, __m256i *late) {
  const __m256 first = _mm256_castsi256_ps(_mm256_loadu_si256((const __m256i *)amounts));
  const __m256 second = _mm256_castsi256_ps(_mm256_loadu_si256((const __m256i *)amounts + 1));
  const __m256 low = _mm256_permute2f128_ps(first, second, 0x20);
  const __m256 high = _mm256_permute2f128_ps(first, second, 0x31);
  *early = _mm256_castps_si256(_mm256_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0)));
  *late = _mm256_castps_si256(_mm256_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1)));
}

// The cost of two pots in each lane, from the balance after them.
TARGET_AVX2 static inline __m256i cost_of_two(__m256i after, __m256i moves) {
  const __m256i between = _mm256_sub_epi32(after, _mm256_srai_epi32(moves, 16));
  return _mm256_add_epi32(_mm256_abs_epi32(after), _mm256_abs_epi32(between));
}

// The last step is filled up with pots that hold k. They move no balance, and their cost is taken
// off again.
TARGET_AVX2 static void sweep_shorts(Sweep *sweep, uint16_t *amounts, size_t count, uint32_t k) {
  const __m256i kept = _mm256_set1_epi16((int16_t)k);
  _mm256_storeu_si256((__m256i *)(amounts + count), kept);
  _mm256_storeu_si256((__m256i *)(amounts + count) + 1, kept);
  const __m256i ones = _mm256_set1_epi16(1);
  __m256i balance = _mm256_set1_epi32((int32_t)sweep->balance);
  __m256i pairs = _mm256_setzero_si256();
  __m256i uppers = _mm256_setzero_si256();
  for (size_t i = 0; i < count; i += RUN_STEP_AVX2) {
    __m256i early;
    __m256i late;
    load_fours(amounts + i, &early, &late);
    early = _mm256_sub_epi16(early, kept);
    late = _mm256_sub_epi16(late, kept);
    const __m256i last_two = _mm256_madd_epi16(late, ones);
    const __m256i moves =
        prefix_sums_of_4(_mm256_add_epi32(_mm256_madd_epi16(early, ones), last_two));
    const __m256i halves = _mm256_shuffle_epi32(moves, 0xFF);
    const __m256i sums = _mm256_add_epi32(moves, _mm256_permute2x128_si256(halves, halves, 0x08));
    const __m256i after = _mm256_add_epi32(balance, sums);
    balance = _mm256_add_epi32(balance, _mm256_permutevar8x32_epi32(sums, _mm256_set1_epi32(7)));
    const __m256i costs = _mm256_add_epi32(cost_of_two(after, late),
                                           cost_of_two(_mm256_sub_epi32(after, last_two), early));
    pairs = _mm256_add_epi64(pairs, costs);
    uppers = _mm256_add_epi64(uppers, _mm256_srli_epi64(costs, 32));
  }
  sweep->balance = _mm_cvtsi128_si32(_mm256_castsi256_si128(balance));
  const uint64_t added_cost = -count % RUN_STEP_AVX2 * (uint64_t)llabs(sweep->balance);
  sweep->cost += cost_of_pairs(total_of_4(pairs), total_of_4(uppers)) - added_cost;
}

TARGET_AVX2 Block sweep_fused_avx2(Sweep *sweep, Source *source, uint32_t k) {
  while (k <= SHORT_MAX && -FUSED_REACH < sweep->balance && sweep->balance < FUSED_REACH) {
    uint16_t *amounts;
    const Block block = source_next_or_shorts(source, &amounts);
    if (amounts == NULL) {
      return block;
    }
    sweep_shorts(sweep, amounts, block.count, k);
  }
  return source->next(source);
}
#endif
