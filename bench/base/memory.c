#include "base/memory.h"

#include <stdint.h>
#include <string.h>

#include "base/fail.h"

// Every allocation stays on this chain, so that a leak checker reports only real leaks.
typedef struct Allocation {
  struct Allocation *previous;
  max_align_t contents[];
} Allocation;

static _Thread_local Allocation *newest;

void *require_memory(void *memory) {
  if (memory == NULL) {
    fail(EXIT_TROUBLE, "out of memory");
  }
  return memory;
}

void *allocate(size_t count, size_t size) {
  Allocation *const allocation = require_memory(
      count <= SIZE_MAX / 2 / size ? calloc(1, sizeof *allocation + count * size) : NULL);
  allocation->previous = newest;
  newest = allocation;
  return allocation->contents;
}

void *copy_of(const void *value, size_t size) { return memcpy(allocate(1, size), value, size); }

const void *memory_mark(void) { return newest; }

void memory_release(const void *mark) {
  while (newest != mark) {
    Allocation *const released = newest;
    newest = released->previous;
    free(released);
  }
}

// The capacity is always the next power of two.
void *make_room(void *items, size_t count, size_t size) {
  if (count == 0) {
    return allocate(1, size);
  }
  return (count & (count - 1)) == 0 ? memcpy(allocate(2 * count, size), items, count * size)
                                    : items;
}
