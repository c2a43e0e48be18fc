// One of several parts of a command's work, for the machines of a CI matrix.
#ifndef HEADROOM_SHARD_H
#define HEADROOM_SHARD_H

#include "base/words.h"

// Zeroed, it is all of the work.
typedef struct Shard {
  uint64_t number; // from 1
  uint64_t count;
} Shard;

// The items of one `list`, such as the solutions of a problem, are dealt out in turn. The list's
// name decides which shard gets the first, so that many short lists are spread evenly too.
static inline bool is_in_shard(Shard shard, const char *list, size_t index) {
  return shard.count == 0 ||
         (digest_text(0, list) % shard.count + index) % shard.count + 1 == shard.number;
}

#endif
