// For each value, scan all the earlier ones for the best sum that it can extend. O(N^2) time.
#include "tva/tva.h"

static int64_t scanned_best_sum(Sequence sequence) {
  int64_t *const ending_at = (int64_t *)malloc(sequence.count * sizeof *ending_at);
  if (ending_at == NULL) {
    return -1;
  }
  int64_t best = 0;
  for (size_t i = 0; i < sequence.count; i++) {
    int64_t before = 0;
    for (size_t j = 0; j < i; j++) {
      if (sequence.values[j] < sequence.values[i]) {
        before = larger_sum(before, ending_at[j]);
      }
    }
    ending_at[i] = before + sequence.values[i];
    best = larger_sum(best, ending_at[i]);
  }
  free(ending_at);
  return best;
}

Outcome tva_quadratic(Header header, Source *source) {
  return each_direction(header, source, scanned_best_sum);
}
