#include "language/cache.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#include "process/process.h"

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

static time_t last_used(const char *path) {
  struct stat status;
  return lstat(path, &status) == 0 ? status.st_mtime : 0;
}

static void trim_section(const char *folder, size_t room) {
  enum { IN_USE_SECONDS = 3600 }; // another run may still need one that is younger
  const Words kept = MAP(Words, name, list_folder(folder), path_join(folder, name));
  SORT_BY(path, kept, -last_used(path));
  for (size_t i = room; i < kept.count; i++) {
    if (last_used(kept.items[i]) < time(NULL) - IN_USE_SECONDS) {
      remove_tree(kept.items[i]);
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
