#include "base/digest_map.h"

#include <search.h>

#include "base/memory.h"

typedef struct MapEntry {
  uint64_t key;
  uint64_t value;
} MapEntry;

static int compare_entries(const void *left, const void *right) {
  return ORDER_OF(((const MapEntry *)left)->key, ((const MapEntry *)right)->key);
}

static MapEntry *find_entry(const DigestMap *map, uint64_t key) {
  MapEntry *const *const found = tfind(&(MapEntry){.key = key}, &map->root, compare_entries);
  return found != NULL ? *found : NULL;
}

bool map_find(const DigestMap *map, uint64_t key, uint64_t *value) {
  const MapEntry *const entry = find_entry(map, key);
  *value = entry != NULL ? entry->value : 0;
  return entry != NULL;
}

void map_put(DigestMap *map, uint64_t key, uint64_t value) {
  MapEntry *entry = find_entry(map, key);
  if (entry == NULL) {
    entry = require_memory(malloc(sizeof *entry));
    entry->key = key;
    require_memory(tsearch(entry, &map->root, compare_entries));
  }
  entry->value = value;
}

void map_free(DigestMap *map) {
  tdestroy(map->root, free);
  map->root = NULL;
}
