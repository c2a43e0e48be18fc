#include "base/memory.h"

#include <stdint.h>
#include <string.h>

#include "base/fail.h"

// Every allocation stays on its arena's chain, so that a leak checker reports only real leaks.
typedef struct Allocation {
  struct Allocation *previous;
  max_align_t contents[];
} Allocation;

static _Thread_local Arena lasting;
static _Thread_local Arena *innermost;

Arena *current_arena(void) { return innermost != NULL ? innermost : &lasting; }

void arena_begin(Arena *arena) {
  *arena = (Arena){.outer = current_arena()};
  innermost = arena;
}

void arena_end(Arena *arena) {
  if (arena != innermost) {
    fail(EXIT_TROUBLE, "internal error: an arena has ended out of order");
  }
  while (arena->newest != NULL) {
    Allocation *const released = arena->newest;
    arena->newest = released->previous;
    free(released);
  }
  innermost = arena->outer;
}

void *require_memory(void *memory) {
  if (memory == NULL) {
    fail(EXIT_TROUBLE, "out of memory");
  }
  return memory;
}

void *allocate_in(Arena *arena, size_t count, size_t size) {
  Allocation *const allocation = require_memory(
      count <= SIZE_MAX / 2 / size ? calloc(1, sizeof *allocation + count * size) : NULL);
  allocation->previous = arena->newest;
  arena->newest = allocation;
  return allocation->contents;
}

void *allocate(size_t count, size_t size) { return allocate_in(current_arena(), count, size); }

void *copy_of(const void *value, size_t size) { return memcpy(allocate(1, size), value, size); }
