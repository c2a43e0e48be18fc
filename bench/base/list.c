#include "base/list.h"

#include <string.h>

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
