#include "entry/entry.h"

#define PAGES_HUGE 1 // no huge pages, so nothing to round up for

// Vector code, which runs only on Linux, wants whole cache lines.
void *pages_allocate(size_t bytes) {
#ifdef __linux__
  return aligned_alloc(64, (bytes + 63) / 64 * 64);
#else
  return malloc(bytes);
#endif
}
