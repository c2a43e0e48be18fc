#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"

// Every allocation stays on this chain, so that a leak checker reports only real leaks.
typedef struct Allocation {
  struct Allocation *previous;
  max_align_t contents[];
} Allocation;

static Allocation *newest;

void *allocate(size_t count, size_t size) {
  Allocation *const allocation =
      count <= SIZE_MAX / 2 / size ? calloc(1, sizeof *allocation + count * size) : NULL;
  if (allocation == NULL) {
    fail(EXIT_TROUBLE, "out of memory");
  }
  allocation->previous = newest;
  newest = allocation;
  return allocation->contents;
}

// The capacity is always the next power of two.
void *make_room(void *items, size_t count, size_t size) {
  if (count == 0) {
    return allocate(1, size);
  }
  return (count & (count - 1)) == 0 ? memcpy(allocate(2 * count, size), items, count * size)
                                    : items;
}
