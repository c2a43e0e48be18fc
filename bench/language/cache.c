#include "language/cache.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#include "process/process.h"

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
  static Words trimmed;
  if (words_contain(trimmed, folder)) {
    return;
  }
  APPEND(trimmed, folder);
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
  trim_section(folder);
}

// Where to write the entry `path` before it gets its name.
static const char *begin_entry(const char *path) {
  const char *const draft = format("%s.%d", path, getpid());
  cleanup_path(draft);
  make_section(parent_folder(path));
  return draft;
}

void cache_keep(const char *section, uint64_t key, const char *folder) {
  const char *const path = entry_path(section, key);
  if (path != NULL) {
    const char *const draft = begin_entry(path);
    const Completion copied = process_run(&(Command){.words = WORDS("cp", "-RT", folder, draft)});
    if (succeeded(&copied)) {
      rename(draft, path);
    }
  }
}

const char *cache_read(const char *section, uint64_t key) {
  const char *const path = entry_path(section, key);
  if (path == NULL || !is_file(path) || access(path, R_OK) != 0) {
    return NULL;
  }
  utime(path, NULL);
  return read_file(path);
}

void cache_write(const char *section, uint64_t key, const char *text) {
  const char *const path = entry_path(section, key);
  if (path != NULL) {
    try_to_write_file(path, text, begin_entry(path));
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

uint64_t cpu_digest(void) {
  static uint64_t digest;
  const Words fields = WORDS("model", "cache size", "flags", "Features", "CPU part");
  FOR_EVERY(line, split(digest == 0 && is_file("/proc/cpuinfo") ? read_file("/proc/cpuinfo") : "",
                        "\n")) {
    digest = ANY(field, fields, starts_with(line, field)) ? digest_text(digest, line) : digest;
  }
  return digest;
}

uint64_t instrument_digest(void) {
  static uint64_t digest;
  if (digest == 0) {
    digest = digest_file(digest_text(cpu_digest(), setting_of("HEADROOM_CPU")), "/proc/self/exe");
  }
  return digest;
}
