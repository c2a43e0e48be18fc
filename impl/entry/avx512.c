#include "read/span_avx512.h"

#ifdef __x86_64__
// There is no room for both methods, and the one for long numbers reads short ones too.
// NOLINTNEXTLINE(readability-non-const-parameter): every scan has this type.
size_t avx512_scan_short(Input *input, Range range, uint32_t *values, size_t wanted) {
  (void)input, (void)range, (void)values, (void)wanted;
  return 0;
}
#endif
