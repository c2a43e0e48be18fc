#include "saksije/lanes_avx2.h"

#ifdef __x86_64__
// There is no room for a second sweep.
Block sweep_fused_avx2(Sweep *sweep, Source *source, uint32_t k) {
  (void)sweep;
  (void)k;
  return source->next(source);
}
#endif
