// The wide tree with AVX2: a node is two vectors of 32-bit slots, or four of doubles.
#include "tva/wide.h"

#ifdef __x86_64__
#include <immintrin.h>

// For each slot, a mask of the slots after it. Each has its own row, so that no load of one crosses
// a cache line.
typedef struct LaterSlots {
  __m256i after[WIDE_NARROW_TOP][WIDE_NARROW_TOP / 8];
} LaterSlots;

TARGET_AVX2 static inline void avx2_list_later_slots(LaterSlots *later) {
  for (int32_t slot = 0; slot < WIDE_NARROW_TOP; slot++) {
    for (int32_t i = 0; i < WIDE_NARROW_TOP / 8; i++) {
      later->after[slot][i] = _mm256_cmpgt_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
                                                 _mm256_set1_epi32(slot - 8 * i));
    }
  }
}

TARGET_AVX2 static ALWAYS_INLINE void avx2_add_integer(uint32_t *tree, const size_t *start,
                                                       const LaterSlots *later, uint32_t value) {
  __m256i sum = _mm256_set1_epi32((int32_t)tree[value]);
#pragma GCC unroll 4
  for (size_t level = 1; level <= WIDE_TOP; level++) {
    sum = _mm256_max_epu32(
        sum, _mm256_set1_epi32((int32_t)tree[start[level] + wide_digit(value, level)]));
  }
  sum = _mm256_add_epi32(sum, _mm256_set1_epi32((int32_t)value));
#pragma GCC unroll 4
  for (size_t level = 0; level <= WIDE_TOP; level++) {
    const size_t width = level == WIDE_TOP ? WIDE_NARROW_TOP : WIDE_FANOUT;
    const size_t child = wide_digit(value, level) % width;
    __m256i *const node = (__m256i *)(tree + start[level] + wide_digit(value, level) - child);
#pragma GCC unroll 4
    for (size_t i = 0; i < width / 8; i++) {
      node[i] = _mm256_max_epu32(node[i], _mm256_and_si256(sum, later->after[child][i]));
    }
  }
}

TARGET_AVX2 static ALWAYS_INLINE void avx2_raise_doubles(double *node, size_t width, size_t child,
                                                         __m256d sum) {
  __m256i distance =
      _mm256_sub_epi64(_mm256_set1_epi64x((int64_t)child), _mm256_setr_epi64x(0, 1, 2, 3));
#pragma GCC unroll 4
  for (size_t i = 0; i < width; i += 4) {
    const __m256d later = _mm256_castsi256_pd(_mm256_cmpgt_epi64(_mm256_setzero_si256(), distance));
    _mm256_store_pd(node + i, _mm256_max_pd(_mm256_load_pd(node + i), _mm256_and_pd(sum, later)));
    distance = _mm256_sub_epi64(distance, _mm256_set1_epi64x(4));
  }
}

TARGET_AVX2 static ALWAYS_INLINE void avx2_add_double(double *tree, const WideTrees *layout,
                                                      uint32_t value) {
  const __m256d sum = _mm256_set1_pd(wide_query_doubles(tree, layout, value) + value);
#pragma GCC unroll 4
  for (size_t level = 0; level < WIDE_TOP; level++) {
    const size_t child = wide_digit(value, level) % WIDE_FANOUT;
    avx2_raise_doubles(tree + layout->start[level] + wide_digit(value, level) - child, WIDE_FANOUT,
                       child, sum);
  }
  avx2_raise_doubles(tree + layout->start[WIDE_TOP], layout->top_slots, wide_digit(value, WIDE_TOP),
                     sum);
}

TARGET_AVX2 static void avx2_advance_integers(const WideTrees *trees, Sequence sequence,
                                              size_t from, size_t to) {
  const WideTrees layout = *trees; // a copy, which the stores cannot alias
  uint32_t *const slots = (uint32_t *)layout.slots;
  LaterSlots later;
  avx2_list_later_slots(&later);
  for (size_t i = from; i < to; i++) {
    wide_prefetch(&layout, sequence, i, sizeof(uint32_t));
    avx2_add_integer(slots, layout.start, &later, sequence.values[i]);
    avx2_add_integer(slots + layout.tree_slots, layout.start, &later,
                     sequence.values[sequence.count - 1 - i]);
  }
}

TARGET_AVX2 static void avx2_advance_doubles(const WideTrees *trees, Sequence sequence, size_t from,
                                             size_t to) {
  const WideTrees layout = *trees;
  double *const slots = (double *)layout.slots;
  for (size_t i = from; i < to; i++) {
    wide_prefetch(&layout, sequence, i, sizeof(double));
    avx2_add_double(slots, &layout, sequence.values[i]);
    avx2_add_double(slots + layout.tree_slots, &layout, sequence.values[sequence.count - 1 - i]);
  }
}

Outcome wide_avx2_solve(Header header, Sequence sequence) {
  return wide_solve(header, sequence, avx2_advance_integers, avx2_advance_doubles);
}

Outcome tva_wide_avx2(Header header, Source *source) {
  return wide_collect(header, source, wide_avx2_solve);
}
#endif
