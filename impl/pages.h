// Memory for the top rungs, whose work is short enough for page faults to matter.
#ifndef HEADROOM_PAGES_H
#define HEADROOM_PAGES_H

#include <stdlib.h>
#include <sys/mman.h>

#define PAGES_HUGE ((size_t)1 << 20)

// Aligned to a cache line and uninitialised; release it with free. From PAGES_HUGE bytes up it asks
// for huge pages, since one fault for 2 MiB is far cheaper than 512 small ones. Below that, one
// call brings in all the small pages at once. A kernel may decline either, which costs only time.
static inline void *pages_allocate(size_t bytes) {
  const size_t small_page = 4096;
  const size_t huge_page = (size_t)2 << 20;
  const size_t unit = bytes >= PAGES_HUGE ? huge_page : bytes >= 16 * small_page ? small_page : 64;
  const size_t size = (bytes + unit - 1) / unit * unit;
  void *const memory = aligned_alloc(unit, size);
#ifdef MADV_POPULATE_WRITE
  if (memory != NULL && unit >= small_page) {
    madvise(memory, size, unit == huge_page ? MADV_HUGEPAGE : MADV_POPULATE_WRITE);
  }
#endif
  return memory;
}

#endif
