#include "entry/entry.h"

// Vector code, which runs only on Linux, wants whole cache lines.
void *pages_allocate(size_t bytes) {
#ifdef __linux__
  void *memory = NULL;
  return posix_memalign(&memory, 64, bytes) == 0 ? memory : NULL;
#else
  return malloc(bytes);
#endif
}
