// Builds that are kept between runs, under XDG_CACHE_HOME or ~/.cache. Where nothing can be kept,
// each run builds afresh.
#ifndef HEADROOM_CACHE_H
#define HEADROOM_CACHE_H

#include "base/base.h"

// The folder that was kept under this key, or NULL. It must not be written to.
const char *cache_find(const char *section, uint64_t key);

// Keeps a copy of `folder`, and clears the section of all but the `room` that were used last.
void cache_keep(const char *section, uint64_t key, const char *folder, size_t room);

#endif
