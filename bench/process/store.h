// The one store, of what runs gave. A value comes back only under the same key, on the same machine
// and with the same headroom, and only while each file that its runs depended on is unchanged.
#ifndef HEADROOM_STORE_H
#define HEADROOM_STORE_H

#include "process/cache.h"
#include "process/dependencies.h"
#include "process/process.h"

// Values of one `table`, such as those of one program, share a file.
typedef struct StoreKey {
  uint64_t table;
  uint64_t entry;
} StoreKey;

typedef struct Stored {
  const char *bytes; // NULL if there is none
  size_t size;
  Dependencies dependencies;
} Stored;

// What it gives is a copy, with a zero byte added.
Stored store_recall(StoreKey key);

// Not if its dependencies are unknown.
void store_keep(StoreKey key, Stored value);

// For a command whose whole result is what it prints and how it ends. One that was stopped or
// killed is not kept.
bool recall_completion(StoreKey key, Completion *completion);
void keep_completion(StoreKey key, const Completion *completion, Dependencies dependencies);

// Of the variables that a program would see, but for those that differ in every terminal or job.
uint64_t digest_environment(uint64_t digest, Words changes);

#endif
