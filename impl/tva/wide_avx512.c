// The wide tree with AVX-512: a node of 32-bit slots is one vector. The top level, which every
// update writes and every query reads, stays in two registers and never waits for a store.
#include "tva/wide.h"

#ifdef __x86_64__
#include <immintrin.h>

typedef struct TopLevel {
  __m512i low;
  __m512i high;
} TopLevel;

TARGET_AVX512 static ALWAYS_INLINE TopLevel avx512_add_integer(uint32_t *tree, const size_t *start,
                                                               TopLevel top, uint32_t value) {
  const __m512i lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const __m512i values = _mm512_set1_epi32((int32_t)value);
  const __m512i top_child = _mm512_srli_epi32(values, 4 * WIDE_TOP);
  __m512i sum = _mm512_set1_epi32((int32_t)tree[value]);
#pragma GCC unroll 4
  for (size_t level = 1; level < WIDE_TOP; level++) {
    sum = _mm512_max_epu32(
        sum, _mm512_set1_epi32((int32_t)tree[start[level] + wide_digit(value, level)]));
  }
  sum = _mm512_add_epi32(
      _mm512_max_epu32(sum, _mm512_permutex2var_epi32(top.low, top_child, top.high)), values);
#pragma GCC unroll 4
  for (size_t level = 0; level < WIDE_TOP; level++) {
    const size_t child = wide_digit(value, level) % WIDE_FANOUT;
    __m512i *const node = (__m512i *)(tree + start[level] + wide_digit(value, level) - child);
    *node = _mm512_mask_max_epu32(*node, (__mmask16)(0xFFFEU << child), *node, sum);
  }
  const __mmask16 later_low = _mm512_cmpgt_epu32_mask(lanes, top_child);
  const __mmask16 later_high =
      _mm512_cmpgt_epu32_mask(_mm512_add_epi32(lanes, _mm512_set1_epi32(16)), top_child);
  top.low = _mm512_mask_max_epu32(top.low, later_low, top.low, sum);
  top.high = _mm512_mask_max_epu32(top.high, later_high, top.high, sum);
  return top;
}

TARGET_AVX512 static ALWAYS_INLINE void avx512_raise_doubles(double *node, size_t width,
                                                             size_t child, __m512d sum) {
  __m512i lanes = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7);
#pragma GCC unroll 2
  for (size_t i = 0; i < width; i += 8) {
    const __mmask8 later = _mm512_cmpgt_epu64_mask(lanes, _mm512_set1_epi64((int64_t)child));
    const __m512d slots = _mm512_load_pd(node + i);
    _mm512_store_pd(node + i, _mm512_mask_max_pd(slots, later, slots, sum));
    lanes = _mm512_add_epi64(lanes, _mm512_set1_epi64(8));
  }
}

TARGET_AVX512 static ALWAYS_INLINE void avx512_add_double(double *tree, const WideTrees *layout,
                                                          uint32_t value) {
  const __m512d sum = _mm512_set1_pd(wide_query_doubles(tree, layout, value) + value);
#pragma GCC unroll 4
  for (size_t level = 0; level <= WIDE_TOP; level++) {
    const size_t digit = wide_digit(value, level);
    const size_t child = level == WIDE_TOP ? digit : digit % WIDE_FANOUT;
    avx512_raise_doubles(tree + layout->start[level] + digit - child,
                         level == WIDE_TOP ? layout->top_slots : (size_t)WIDE_FANOUT, child, sum);
  }
}

TARGET_AVX512 static void avx512_advance_integers(const WideTrees *trees, Sequence sequence,
                                                  size_t from, size_t to) {
  const WideTrees layout = *trees; // a copy, which the stores cannot alias
  uint32_t *const forward = (uint32_t *)layout.slots;
  uint32_t *const backward = forward + layout.tree_slots;
  __m512i *const forward_slots = (__m512i *)(forward + layout.start[WIDE_TOP]);
  __m512i *const backward_slots = (__m512i *)(backward + layout.start[WIDE_TOP]);
  TopLevel forward_top = {forward_slots[0], forward_slots[1]};
  TopLevel backward_top = {backward_slots[0], backward_slots[1]};
  for (size_t i = from; i < to; i++) {
    wide_prefetch(&layout, sequence, i, sizeof(uint32_t));
    forward_top = avx512_add_integer(forward, layout.start, forward_top, sequence.values[i]);
    backward_top = avx512_add_integer(backward, layout.start, backward_top,
                                      sequence.values[sequence.count - 1 - i]);
  }
  forward_slots[0] = forward_top.low;
  forward_slots[1] = forward_top.high;
  backward_slots[0] = backward_top.low;
  backward_slots[1] = backward_top.high;
}

TARGET_AVX512 static void avx512_advance_doubles(const WideTrees *trees, Sequence sequence,
                                                 size_t from, size_t to) {
  const WideTrees layout = *trees;
  double *const slots = (double *)layout.slots;
  for (size_t i = from; i < to; i++) {
    wide_prefetch(&layout, sequence, i, sizeof(double));
    avx512_add_double(slots, &layout, sequence.values[i]);
    avx512_add_double(slots + layout.tree_slots, &layout, sequence.values[sequence.count - 1 - i]);
  }
}

static Outcome wide_avx512_solve(Header header, Sequence sequence) {
  return wide_solve(header, sequence, avx512_advance_integers, avx512_advance_doubles);
}

Outcome tva_wide_avx512(Header header, Source *source) {
  return wide_collect(header, source, wide_avx512_solve);
}
#endif
