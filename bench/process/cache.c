#include "process/cache.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#include "base/digest_map.h"
#include "process/process.h"

static bool ignores_earlier;

void store_ignore_earlier(void) { ignores_earlier = true; }

bool store_recalls(void) { return !ignores_earlier; }

static const char *absolute_setting(const char *name) {
  return *setting_of(name) == '/' ? setting_of(name) : NULL;
}

const char *cache_home(void) {
  const char *const home = absolute_setting("HOME");
  const char *const chosen = absolute_setting("XDG_CACHE_HOME");
  return chosen == NULL && home != NULL ? path_join(home, ".cache") : chosen;
}

static const char *entry_path(const char *section, uint64_t key) {
  const char *const top = cache_home();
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

static uint64_t bytes_below(const char *path) {
  const Completion said = process_run(&(Command){.words = WORDS("du", "-sk", path)});
  return 1024 * strtoull(said.out, NULL, 10);
}

// Once in a run. An overfull section loses its older half.
static void trim_section(const char *folder) {
  enum { IN_USE_SECONDS = 3600 }; // another run may still need one that is younger
  enum { MOST_BYTES = 1 << 30, MOST_ENTRIES = 20000 };
  static DigestMap trimmed;
  if (map_find(&trimmed, digest_text(0, folder), &(uint64_t){0})) {
    return;
  }
  map_put(&trimmed, digest_text(0, folder), true);
  const Words kept = MAP(Words, name, list_folder(folder), path_join(folder, name));
  if (kept.count <= MOST_ENTRIES && bytes_below(folder) <= MOST_BYTES) {
    return;
  }
  SORT_BY(path, kept, last_used(path));
  for (size_t i = 0; i < kept.count / 2; i++) {
    if (last_used(kept.items[i]) < time(NULL) - IN_USE_SECONDS) {
      remove_tree(kept.items[i]);
    }
  }
}

static void make_section(const char *folder) {
  if (!is_folder(folder)) {
    process_run(&(Command){.words = WORDS("mkdir", "-p", folder)});
  }
  if (!same_text(basename_of(folder), TESTS_SECTION)) {
    trim_section(folder);
  }
}

const char *cache_section(const char *section) {
  const char *const path = entry_path(section, 0);
  if (path != NULL) {
    make_section(parent_folder(path));
  }
  return path != NULL && is_folder(parent_folder(path)) ? parent_folder(path) : NULL;
}

// Where to write the entry `path` before it gets its name.
static const char *begin_entry(const char *path) {
  static uint64_t serial; // two jobs may write the same entry
  make_section(parent_folder(path));
  return format("%s.%d.%" PRIu64, path, getpid(), ++serial);
}

void cache_keep(const char *section, uint64_t key, const char *folder) {
  const char *const path = entry_path(section, key);
  if (path != NULL) {
    const char *const draft = begin_entry(path);
    cleanup_path(draft);
    const Completion copied = process_run(&(Command){.words = WORDS("cp", "-RT", folder, draft)});
    if (succeeded(&copied)) {
      rename(draft, path);
    }
  }
}

const char *cache_file(const char *section, uint64_t key) {
  const char *const path = entry_path(section, key);
  if (path == NULL || !is_readable_file(path)) {
    return NULL;
  }
  utime(path, NULL);
  return path;
}

const char *cache_read(const char *section, uint64_t key) {
  const char *const path = cache_file(section, key);
  return path != NULL ? read_file(path) : NULL;
}

void cache_append(const char *section, uint64_t key, const void *bytes, size_t size) {
  const char *const path = entry_path(section, key);
  if (path == NULL) {
    return;
  }
  make_section(parent_folder(path));
  const int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (file >= 0 && write(file, bytes, size) != (ssize_t)size) {
    unlink(path);
  }
  close(file);
}

void cache_write(const char *section, uint64_t key, const char *text) {
  const char *const path = entry_path(section, key);
  if (path != NULL) {
    const char *const draft = begin_entry(path);
    if (!try_to_write_file(path, text, draft)) {
      unlink(draft);
    }
  }
}

Workspace cache_take_workspace(const char *section, uint64_t key) {
  const char *const path = entry_path(section, key);
  if (path == NULL) {
    return (Workspace){0};
  }
  make_section(parent_folder(path));
  mkdir(path, 0777);
  const int lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock >= 0 && access(path, W_OK) == 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) {
    return (Workspace){path, lock};
  }
  close(lock);
  return (Workspace){0};
}

void cache_release_workspace(Workspace workspace) {
  if (workspace.folder != NULL) {
    close(workspace.lock);
  }
}
