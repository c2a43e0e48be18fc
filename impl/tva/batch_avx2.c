// Eight values of each direction at a time. All of them ask the tree first, then settle among
// themselves in registers, and only then update it. So no value waits for the store of the one
// before, and every shape costs about the same. In each vector, the lower half is four values of
// the forward direction and the upper half four of the backward one.
#include "pages.h"
#include "tva/batch.h"
#include "tva/wide.h"

#ifdef __x86_64__
#include <immintrin.h>

enum { BATCH = 8, BATCH_LOOKAHEAD = 8, BATCH_PADDING = BATCH + BATCH_LOOKAHEAD };

TARGET_AVX2 static inline __m256i batch_load(const uint32_t *lanes) {
  return _mm256_loadu_si256((const __m256i *)lanes);
}

TARGET_AVX2 static inline __m256i batch_halves(int64_t forward, int64_t backward) {
  return _mm256_blend_epi32(_mm256_set1_epi32((int32_t)forward),
                            _mm256_set1_epi32((int32_t)backward), 0xF0);
}

// One lane of each half, across that half.
TARGET_AVX2 static ALWAYS_INLINE __m256i batch_spread(__m256i lanes, size_t lane) {
  return lane == 0   ? _mm256_shuffle_epi32(lanes, 0x00)
         : lane == 1 ? _mm256_shuffle_epi32(lanes, 0x55)
         : lane == 2 ? _mm256_shuffle_epi32(lanes, 0xAA)
                     : _mm256_shuffle_epi32(lanes, 0xFF);
}

// Eight sums, of which the largest is the best that ends below `value`.
TARGET_AVX2 static ALWAYS_INLINE __m256i batch_windows(const BatchTree *tree, uint32_t value,
                                                       bool parted) {
  const uint32_t *const slots = tree->slots + batch_gap(value, parted);
  __m256i best = batch_load(slots + batch_slot(value, BATCH_LEVELS - 1) - 24);
#pragma GCC unroll 4
  for (size_t level = 0; level < BATCH_LEVELS; level++) {
    best = _mm256_max_epu32(best, batch_load(slots + batch_slot(value, level) - 16));
    best = _mm256_max_epu32(best, batch_load(slots + batch_slot(value, level) - 8));
  }
  return best;
}

// The best sum in the trees that each of four values extends.
TARGET_AVX2 static ALWAYS_INLINE __m256i batch_query(const BatchTree trees[2],
                                                     const uint32_t *forward,
                                                     const uint32_t *backward, bool parted) {
  __m256i best[4];
#pragma GCC unroll 4
  for (size_t i = 0; i < 4; i++) {
    const __m256i lower = batch_windows(&trees[0], forward[i], parted);
    const __m256i upper = batch_windows(&trees[1], *(backward - i), parted);
    best[i] = _mm256_max_epu32(_mm256_blend_epi32(lower, upper, 0xF0),
                               _mm256_permute2x128_si256(lower, upper, 0x21));
  }
  const __m256i first = _mm256_max_epu32(_mm256_unpacklo_epi32(best[0], best[1]),
                                         _mm256_unpackhi_epi32(best[0], best[1]));
  const __m256i second = _mm256_max_epu32(_mm256_unpacklo_epi32(best[2], best[3]),
                                          _mm256_unpackhi_epi32(best[2], best[3]));
  return _mm256_max_epu32(_mm256_unpacklo_epi64(first, second),
                          _mm256_unpackhi_epi64(first, second));
}

typedef struct Quartet {
  __m256i values;
  __m256i sums;
  __m256i high; // a mask, once the trees are parted
} Quartet;

// Offers each sum of the batch to the later and larger values. The toll has no bits in its lower
// half, so a 16-bit subtraction takes it.
TARGET_AVX2 static ALWAYS_INLINE void batch_settle(Quartet batch[2], __m256i tolls, bool parted) {
#pragma GCC unroll 8
  for (size_t i = 0; i < BATCH - 1; i++) {
    const __m256i value = batch_spread(batch[i / 4].values, i % 4);
    const __m256i sum = _mm256_add_epi32(batch_spread(batch[i / 4].sums, i % 4), value);
    const __m256i owed = _mm256_andnot_si256(batch_spread(batch[i / 4].high, i % 4), tolls);
#pragma GCC unroll 2
    for (size_t half = (i + 1) / 4; half < 2; half++) {
      const __m256i later = _mm256_cmpgt_epi32(_mm256_setr_epi32(0, 1, 2, 3, 0, 1, 2, 3),
                                               _mm256_set1_epi32((int32_t)i - 4 * (int32_t)half));
      const __m256i takes = _mm256_and_si256(later, _mm256_cmpgt_epi32(batch[half].values, value));
      const __m256i paid =
          parted ? _mm256_subs_epu16(sum, _mm256_and_si256(owed, batch[half].high)) : sum;
      batch[half].sums = _mm256_max_epu32(batch[half].sums, _mm256_and_si256(takes, paid));
    }
  }
}

// Feeds values `from` up to `to` to the forward tree, and their mirror images to the backward one.
TARGET_AVX2 static ALWAYS_INLINE void batch_advance(BatchTree trees[2], Sequence sequence,
                                                    size_t from, size_t to, bool parted) {
  const __m256i tolls = batch_halves(trees[0].toll, trees[1].toll);
  __m256i best_low = batch_halves(batch_best_of(&trees[0], false, parted),
                                  batch_best_of(&trees[1], false, parted));
  for (size_t done = from; done < to; done += BATCH) {
    const uint32_t *const forward = sequence.values + done;
    const uint32_t *const backward = sequence.values + sequence.count - 1 - done;
    Quartet batch[2];
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
      const __m256i mirrored = _mm256_shuffle_epi32(batch_load(backward - 4 * half - 7), 0x1B);
      const __m256i values = _mm256_blend_epi32(batch_load(forward + 4 * half), mirrored, 0xF0);
      const __m256i high = _mm256_cmpgt_epi32(values, _mm256_set1_epi32(BATCH_HIGH - 1));
      const __m256i sums = batch_query(trees, forward + 4 * half, backward - 4 * half, parted);
      const __m256i entering = _mm256_and_si256(high, _mm256_subs_epu16(best_low, tolls));
      const Quartet quartet = {values, parted ? _mm256_max_epu32(sums, entering) : sums, high};
      batch[half] = quartet;
    }
    batch_settle(batch, tolls, parted);
    uint32_t sums[2][8];
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
      const __m256i totals = _mm256_add_epi32(batch[half].sums, batch[half].values);
      _mm256_storeu_si256((__m256i *)sums[half], totals);
      best_low = _mm256_max_epu32(best_low, _mm256_andnot_si256(batch[half].high, totals));
    }
    best_low = _mm256_max_epu32(best_low, _mm256_shuffle_epi32(best_low, 0x4E));
    best_low = _mm256_max_epu32(best_low, _mm256_shuffle_epi32(best_low, 0xB1));
    __asm__("" : "+m"(sums)); // a load is cheaper than taking a lane out of a register
#pragma GCC unroll 8
    for (size_t i = 0; i < BATCH; i++) {
      batch_update(&trees[0], forward[i], sums[i / 4][i % 4], parted);
      batch_update(&trees[1], *(backward - i), sums[i / 4][4 + i % 4], parted);
      __builtin_prefetch(trees[0].slots + batch_slot(forward[i + BATCH_LOOKAHEAD], 0) - 8);
      __builtin_prefetch(trees[1].slots + batch_slot(*(backward - i - BATCH_LOOKAHEAD), 0) - 8);
    }
  }
}

TARGET_AVX2 static Outcome batch_solve(Header header, Sequence sequence, BatchTree trees[2]) {
  memset(trees, 0, 2 * sizeof *trees);
  bool parted = false;
  for (size_t from = 0; from < sequence.count; from += BATCH_STRETCH) {
    const size_t to = from + BATCH_STRETCH < sequence.count ? from + BATCH_STRETCH : sequence.count;
    parted = batch_make_room(trees, parted);
    if (parted) {
      batch_advance(trees, sequence, from, to, true);
    } else {
      batch_advance(trees, sequence, from, to, false);
    }
  }
  return alternating_sum(header, batch_best(&trees[0], parted), batch_best(&trees[1], parted));
}

TARGET_AVX2 static bool batch_in_range(const uint32_t *values, size_t count) {
  __m256i largest = _mm256_setzero_si256();
  for (size_t i = 0; i < count; i += 8) {
    largest = _mm256_max_epu32(largest, batch_load(values + i));
  }
  return _mm256_movemask_epi8(_mm256_cmpgt_epi32(_mm256_set1_epi32(BATCH_RANGE), largest)) == -1;
}

// The trees and the values share one huge page. Zeros, which change no sum, pad the values.
Outcome tva_batch_avx2(Header header, Source *source) {
  const size_t count = header.length;
  const size_t bytes = 2 * sizeof(BatchTree) + (count + 2 * BATCH_PADDING) * sizeof(uint32_t);
  BatchTree *const trees = (BatchTree *)pages_allocate(bytes > PAGES_HUGE ? bytes : PAGES_HUGE);
  if (trees == NULL) {
    return unsolved();
  }
  uint32_t *const values = (uint32_t *)(trees + 2) + BATCH_PADDING;
  memset(values - BATCH_PADDING, 0, BATCH_PADDING * sizeof *values);
  memset(values + count, 0, BATCH_PADDING * sizeof *values);
  Outcome outcome = unsolved();
  if (source_drain(source, values, count)) {
    const Sequence sequence = {values, count, BATCH_RANGE - 1};
    outcome = batch_in_range(values, count) ? batch_solve(header, sequence, trees)
                                            : wide_avx2_solve(header, sequence_of(values, count));
  }
  free(trees);
  return outcome;
}
#endif
