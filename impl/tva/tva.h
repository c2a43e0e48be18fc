// tva: VALUE is the largest sum of a strictly increasing subsequence. The answer alternates P times
// between adding VALUE of the sequence and subtracting VALUE of its reverse. VALUE reaches 5 *
// 10^11.
#ifndef HEADROOM_TVA_H
#define HEADROOM_TVA_H

#include <stdlib.h>

#include "kernel.h"

enum { TVA_CEILING = 1000000 }; // the largest value that is accepted

typedef struct Sequence {
  const uint32_t *values;
  size_t count;
  uint32_t largest;
} Sequence;

// VALUE of the sequence, or -1 when memory runs out.
typedef int64_t BestSum(Sequence sequence);

static inline int64_t larger_sum(int64_t first, int64_t second) {
  return first > second ? first : second;
}

static inline Sequence sequence_of(const uint32_t *values, size_t count) {
  Sequence sequence = {values, count, 0};
  for (size_t i = 0; i < count; i++) {
    sequence.largest = values[i] > sequence.largest ? values[i] : sequence.largest;
  }
  return sequence;
}

static inline Outcome alternating_sum(Header header, int64_t forward, int64_t backward) {
  const int64_t terms = header.parameter;
  return solved((terms + 1) / 2 * forward - terms / 2 * backward);
}

static inline Outcome each_direction(Header header, Source *source, BestSum *best_sum) {
  uint32_t *const values = source_collect(source, header.length);
  if (values == NULL) {
    return unsolved();
  }
  const Sequence sequence = sequence_of(values, header.length);
  const int64_t forward = best_sum(sequence);
  reverse_values(values, header.length);
  const int64_t backward = best_sum(sequence);
  free(values);
  return forward < 0 || backward < 0 ? unsolved() : alternating_sum(header, forward, backward);
}

Kernel tva_quadratic, tva_segtree_recursive, tva_segtree, tva_fenwick, tva_staircase, tva_wide_avx2,
    tva_wide_avx512, tva_batch_avx2, tva_onepass_avx2;

#endif
