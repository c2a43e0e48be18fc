// From a digest to a number. It is empty when zeroed, and owns its memory.
#ifndef HEADROOM_DIGEST_MAP_H
#define HEADROOM_DIGEST_MAP_H

#include <stdbool.h>
#include <stdint.h>

typedef struct DigestMap {
  void *root;
} DigestMap;

bool map_find(const DigestMap *map, uint64_t key, uint64_t *value);

// It replaces an earlier value.
void map_put(DigestMap *map, uint64_t key, uint64_t value);

void map_free(DigestMap *map);

#endif
