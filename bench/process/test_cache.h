// The part of the cache that holds generated tests. It never grows past its size: the entries that
// were used longest ago make room, but never one that some run of headroom is using.
#ifndef HEADROOM_TEST_CACHE_H
#define HEADROOM_TEST_CACHE_H

#include "base/base.h"

// The folder that was kept under this key, or NULL. It is in use from now on.
const char *find_cached_test(uint64_t key);

// Copies a folder of files. Gives the copy, which is in use; or NULL if there is no room.
const char *keep_cached_test(uint64_t key, const char *folder);

// This process will read none of those again.
void release_cached_tests(void);

#endif
