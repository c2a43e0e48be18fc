// Memory for the top rungs, whose work is short enough for page faults to matter.
#ifndef HEADROOM_PAGES_H
#define HEADROOM_PAGES_H

#include <stdlib.h>
#include <sys/mman.h>

// Aligned to a cache line and uninitialised; release it with free. From 1 MiB up it asks for huge
// pages, since one fault for 2 MiB is far cheaper than 512 small ones.
static inline void *pages_allocate(size_t bytes) {
  const size_t huge_page = (size_t)2 << 20;
  const size_t unit = bytes >= huge_page / 2 ? huge_page : 64;
  const size_t size = (bytes + unit - 1) / unit * unit;
  void *const memory = aligned_alloc(unit, size);
#ifdef MADV_HUGEPAGE
  if (memory != NULL && unit == huge_page) {
    madvise(memory, size, MADV_HUGEPAGE);
  }
#endif
  return memory;
}

#endif
