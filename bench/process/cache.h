// What is kept between runs, under XDG_CACHE_HOME or ~/.cache. Where nothing can be kept, each run
// starts afresh. Each section keeps what was used last, up to a fixed size.
#ifndef HEADROOM_CACHE_H
#define HEADROOM_CACHE_H

#include "base/base.h"

// Where programs keep their caches, ours in its folder "headroom"; or NULL. It may not exist yet.
const char *cache_home(void);

// It has a size of its own: see test_cache.h.
#define TESTS_SECTION "tests"

// A section's folder, which this makes; or NULL.
const char *cache_section(const char *section);

// For --fresh: from now on no earlier run and no fact of a file is recalled. New ones are kept.
void store_ignore_earlier(void);
bool store_recalls(void);

// The folder that was kept under this key, or NULL. It must not be written to.
const char *cache_find(const char *section, uint64_t key);
void cache_keep(const char *section, uint64_t key, const char *folder);

// The same for a short text, which replaces an earlier one.
const char *cache_read(const char *section, uint64_t key);
void cache_write(const char *section, uint64_t key, const char *text);

// And for a file that grows. Each addition is whole, whatever other runs add at the same time.
const char *cache_file(const char *section, uint64_t key);
void cache_append(const char *section, uint64_t key, const void *bytes, size_t size);

// A folder that stays as it was left, and that one run holds at a time. `folder` is NULL if another
// run has it, or if there can be none.
typedef struct Workspace {
  const char *folder;
  int lock;
} Workspace;

Workspace cache_take_workspace(const char *section, uint64_t key);
void cache_release_workspace(Workspace workspace);

#endif
