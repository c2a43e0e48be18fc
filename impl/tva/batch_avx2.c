// Eight values of each direction at a time. All of them ask the tree first, then settle among
// themselves in registers, and only then update it. So no value waits for the store of the one
// before, and every shape costs about the same. In each vector, the lower half is four values of
// the forward direction and the upper half four of the backward one.
#include <string.h>

#include "pages.h"
#include "tva/batch.h"
#include "tva/wide.h"

#ifdef __x86_64__
#include <immintrin.h>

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
TARGET_AVX2 static ALWAYS_INLINE __m256i batch_windows(const uint32_t *tree, uint32_t value,
                                                       bool parted) {
  const uint32_t *const slots = tree + batch_gap(value, parted);
  __m256i best = batch_load(slots + batch_slot(value, BATCH_LEVELS - 1) - 24);
#pragma GCC unroll 4
  for (size_t level = 0; level < BATCH_LEVELS; level++) {
    best = _mm256_max_epu32(best, batch_load(slots + batch_slot(value, level) - 16));
    best = _mm256_max_epu32(best, batch_load(slots + batch_slot(value, level) - 8));
  }
  return best;
}

// The best sum in the trees that each of four values extends.
TARGET_AVX2 static ALWAYS_INLINE __m256i batch_query(uint32_t *const slots[2],
                                                     const uint32_t *forward,
                                                     const uint32_t *backward, bool parted) {
  __m256i best[4];
#pragma GCC unroll 4
  for (size_t i = 0; i < 4; i++) {
    const __m256i lower = batch_windows(slots[0], forward[i], parted);
    const __m256i upper = batch_windows(slots[1], *(backward - i), parted);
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

// A leaf and its window lie in two cache lines.
static ALWAYS_INLINE void batch_prefetch(const uint32_t *leaf) {
  __builtin_prefetch(leaf - 16);
  __builtin_prefetch(leaf);
}

TARGET_AVX2 static ALWAYS_INLINE void batch_advance(const BatchTree trees[2],
                                                    const uint32_t *forward,
                                                    const uint32_t *backward, size_t count,
                                                    bool parted) {
  uint32_t *const slots[2] = {trees[0].slots, trees[1].slots};
  const __m256i tolls = batch_halves(trees[0].toll, trees[1].toll);
  __m256i best_low = batch_halves(batch_best_of(&trees[0], false, parted),
                                  batch_best_of(&trees[1], false, parted));
  for (const uint32_t *const end = forward + count; forward < end;
       forward += BATCH, backward -= BATCH) {
    Quartet batch[2];
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
      const __m256i mirrored = _mm256_shuffle_epi32(batch_load(backward - 4 * half - 7), 0x1B);
      const __m256i values = _mm256_blend_epi32(batch_load(forward + 4 * half), mirrored, 0xF0);
      const __m256i high = _mm256_cmpgt_epi32(values, _mm256_set1_epi32(BATCH_HIGH - 1));
      const __m256i sums = batch_query(slots, forward + 4 * half, backward - 4 * half, parted);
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
      batch_update(slots[0], forward[i], sums[i / 4][i % 4], parted);
      batch_update(slots[1], *(backward - i), sums[i / 4][4 + i % 4], parted);
      batch_prefetch(slots[0] + batch_slot(forward[i + BATCH_LOOKAHEAD], 0));
      batch_prefetch(slots[1] + batch_slot(*(backward - i - BATCH_LOOKAHEAD), 0));
    }
  }
}

TARGET_AVX2 void batch_feed(const BatchTree trees[2], const uint32_t *forward,
                            const uint32_t *backward, size_t count, bool parted) {
  if (parted) {
    batch_advance(trees, forward, backward, count, true);
  } else {
    batch_advance(trees, forward, backward, count, false);
  }
}

TARGET_AVX2 uint32_t batch_largest(const uint32_t *values, size_t count) {
  __m256i largest = _mm256_setzero_si256();
  for (; count >= 8; count -= 8, values += 8) {
    largest = _mm256_max_epu32(largest, batch_load(values));
  }
  uint32_t rest[16];
  _mm256_storeu_si256((__m256i *)rest, largest);
  memcpy(rest + 8, values, count * sizeof *rest);
  return sequence_of(rest, 8 + count).largest;
}

static Outcome batch_solve(Header header, Sequence sequence, BatchTree trees[2]) {
  bool parted = false;
  for (size_t done = 0; done < sequence.count; done += BATCH_STRETCH) {
    const size_t left = sequence.count - done;
    parted = batch_make_room(trees, parted);
    batch_feed(trees, sequence.values + done, sequence.values + left - 1, batch_stretch(left),
               parted);
  }
  return alternating_sum(header, batch_best(&trees[0], parted), batch_best(&trees[1], parted));
}

// The trees and the values share one allocation: at the statement's size, a single huge page.
static Outcome batch_collect(Header header, Source *source) {
  const size_t count = header.length;
  const size_t tree_slots = batch_tree_slots(BATCH_RANGE - 1);
  const size_t before = 2 * tree_slots + BATCH_PADDING;
  uint32_t *const slots =
      (uint32_t *)pages_allocate((before + count + BATCH_PADDING) * sizeof(uint32_t));
  Outcome outcome = unsolved();
  if (slots != NULL && source_drain(source, slots + before, count)) {
    const Sequence sequence = {slots + before, count, batch_largest(slots + before, count)};
    BatchTree trees[2] = {{slots, 0}, {slots + tree_slots, 0}};
    memset(slots + before + count, 0, BATCH_PADDING * sizeof *slots);
    memset(slots, 0, before * sizeof *slots);
    outcome = sequence.largest < BATCH_RANGE ? batch_solve(header, sequence, trees)
                                             : wide_avx2_solve(header, sequence);
  }
  free(slots);
  return outcome;
}

Outcome tva_batch_avx2(Header header, Source *source) {
  return batch_small_first(header, source, batch_collect);
}
#endif
