#include "problem/cache.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#include "process/process.h"

typedef struct Kept {
  const char *path;
  time_t used;
} Kept;

static const char *absolute_setting(const char *name) {
  const char *const value = getenv(name);
  return value != NULL && *value == '/' ? value : NULL;
}

static const char *entry_path(const char *section, uint64_t key) {
  const char *const home = absolute_setting("HOME");
  const char *top = absolute_setting("XDG_CACHE_HOME");
  top = top == NULL && home != NULL ? path_join(home, ".cache") : top;
  return top != NULL ? format("%s/headroom/%s/%016" PRIx64, top, section, key) : NULL;
}

const char *cache_find(const char *section, uint64_t key) {
  const char *const path = entry_path(section, key);
  if (path == NULL || !is_folder(path)) {
    return NULL;
  }
  utime(path, NULL);
  return path;
}

static int latest_first(const void *left, const void *right) {
  return ORDER_OF(((const Kept *)right)->used, ((const Kept *)left)->used);
}

static void trim_section(const char *folder, size_t room) {
  enum { IN_USE_SECONDS = 3600 }; // another run may still need one that is younger
  LIST_OF(Kept) kept = {0};
  const Words names = list_folder_if_any(folder);
  FOR_EVERY(name, names) {
    struct stat status;
    if (lstat(path_join(folder, name), &status) == 0) {
      APPEND(kept, (Kept){path_join(folder, name), status.st_mtime});
    }
  }
  SORT(kept, latest_first);
  for (size_t i = room; i < kept.count; i++) {
    if (kept.items[i].used < time(NULL) - IN_USE_SECONDS) {
      remove_tree(kept.items[i].path);
    }
  }
}

void cache_keep(const char *section, uint64_t key, const char *folder, size_t room) {
  const char *const path = entry_path(section, key);
  if (path == NULL) {
    return;
  }
  const char *const draft = format("%s.%d", path, getpid());
  cleanup_path(draft);
  process_run(&(Command){.words = WORDS("mkdir", "-p", parent_folder(path))});
  const Completion copied = process_run(&(Command){.words = WORDS("cp", "-RT", folder, draft)});
  if (succeeded(&copied) && rename(draft, path) == 0) {
    trim_section(parent_folder(path), room);
  }
}
