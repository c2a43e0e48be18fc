#include "read/span_avx512.h"

#ifdef __x86_64__
// There is no room for both methods, and few amounts can be long.
size_t scan_avx512(Input *input, Range range, uint32_t *values, size_t wanted) {
  input_refill(input);
  const size_t count = avx512_scan_short(input, range, values, wanted);
  return count > 0 ? count : scan_avx2(input, range, values, wanted);
}
#endif
