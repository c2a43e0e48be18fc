// The slope trick. A row of the dynamic program is convex, so it is enough to keep the points where
// its slope changes, in a max-heap. O(N log N) time, O(N) memory.
#include "profit/profit.h"

// The heap's root is at index 1.
static void heap_push(uint32_t *heap, size_t size_after, uint32_t height) {
  size_t place = size_after;
  for (; place > 1 && heap[place / 2] < height; place /= 2) {
    heap[place] = heap[place / 2];
  }
  heap[place] = height;
}

// The entry after the last must be readable and zero, so that a lone child needs no special case.
static void heap_replace_top(uint32_t *heap, size_t size, uint32_t height) {
  size_t place = 1;
  for (size_t child = 2; child <= size; child = 2 * place) {
    child += heap[child + 1] > heap[child];
    if (heap[child] <= height) {
      break;
    }
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = height;
}

static int64_t heap_rising_cost(const uint32_t *heights, size_t count) {
  uint32_t *const heap = (uint32_t *)calloc(count + 2, sizeof *heap);
  if (heap == NULL) {
    return -1;
  }
  int64_t cost = 0;
  for (size_t i = 0; i < count; i++) {
    if (heap[1] > heights[i]) {
      cost += heap[1] - heights[i];
      heap_replace_top(heap, i, heights[i]);
    }
    heap_push(heap, i + 1, heights[i]);
  }
  free(heap);
  return cost;
}

Outcome profit_heap(Header header, Source *source) {
  return cheaper_direction(header, source, heap_rising_cost);
}
