#include "base/list.h"

#include <string.h>

// Only the longest copy of a list may take the next place.
static bool has_next_place(const ListStorage *storage, const void *items, size_t count) {
  return storage != NULL && items == storage->items && count == storage->used &&
         count < storage->capacity;
}

void *make_room(ListStorage **storage, const void *items, size_t count, size_t size) {
  if (!has_next_place(*storage, items, count)) {
    Arena *const owner = *storage != NULL ? (*storage)->owner : current_arena();
    const size_t capacity = count > 0 ? 2 * count : 1;
    *storage = allocate_in(owner, 1, sizeof(ListStorage) + capacity * size);
    (*storage)->owner = owner;
    (*storage)->capacity = capacity;
    if (count > 0) {
      memcpy((*storage)->items, items, count * size);
    }
  }
  (*storage)->used = count + 1;
  return (*storage)->items;
}

static int compare_places(const void *left, const void *right, void *keys) {
  const size_t places[] = {*(const size_t *)left, *(const size_t *)right};
  const int order = ORDER_OF(((const double *)keys)[places[0]], ((const double *)keys)[places[1]]);
  return order != 0 ? order : ORDER_OF(places[0], places[1]);
}

void sort_by_keys(void *items, size_t size, Samples keys) {
  if (keys.count < 2) {
    return;
  }
  size_t *const places = allocate(keys.count, sizeof *places);
  const char *const before = copy_of(items, keys.count * size);
  for (size_t i = 0; i < keys.count; i++) {
    places[i] = i;
  }
  qsort_r(places, keys.count, sizeof *places, compare_places, keys.items);
  for (size_t i = 0; i < keys.count; i++) {
    memcpy((char *)items + i * size, before + places[i] * size, size);
  }
}
