#include "process/dependencies.h"

#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/digest_map.h"
#include "process/cache.h"
#include "process/launch_request.h"

#define CACHE_SECTION "dependencies"

static _Thread_local int list = -1;
static _Thread_local struct timespec began;
static _Thread_local char linking_folder[PATH_MAX];
static _Thread_local const char *linked_folder; // or NULL

static struct {
  Dependencies items[1024];
  size_t count;
  bool are_unknown;
} so_far;

static bool is_among_so_far(Dependencies dependencies) {
  for (size_t i = 0; i < so_far.count; i++) {
    if (so_far.items[i] == dependencies) {
      return true;
    }
  }
  return false;
}

static void add_so_far(Dependencies dependencies) {
  if (dependencies == DEPENDENCIES_UNKNOWN || so_far.count == COUNT_OF(so_far.items)) {
    so_far.are_unknown = true;
  } else if (dependencies != DEPENDENCIES_NONE && !is_among_so_far(dependencies)) {
    so_far.items[so_far.count++] = dependencies;
  }
}

// A runtime's files are many or large, so their status stands for them. A user's count by their
// contents, since a new checkout changes the status of each.
static uint64_t digest_use(FileUse use, const char *path, struct stat *status) {
  enum { LARGE_BYTES = 1 << 20 };
  if (stat(path, status) != 0) {
    *status = (struct stat){0};
    return 0;
  }
  if (S_ISDIR(status->st_mode) && use == USE_READ) {
    return digest_text(1, join(list_folder(path), "/"));
  }
  if (!S_ISREG(status->st_mode)) {
    status->st_ctim = (struct timespec){0}; // only its kind matters
    return status->st_mode & S_IFMT;
  }
  const bool by_status =
      status->st_size > LARGE_BYTES || starts_with(path, "/usr/") || access(path, R_OK) != 0;
  return by_status ? digest_status(status) : digest_number(digest_contents(path), status->st_mode);
}

static bool is_left_out(const char *path) {
  char real[PATH_MAX];
  if (strstr(path, "/../") != NULL && realpath(path, real) != NULL) {
    path = real;
  }
  return lies_inside(path, scratch_folder()) || lies_inside(path, "/proc") ||
         lies_inside(path, "/sys") || (lies_inside(path, "/dev") && !lies_inside(path, "/dev/shm"));
}

void dependencies_begin(void) {
  // Or a file that was saved just before the command would seem to change during its first run.
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, await_later_file_time);
  list = memfd_create("files", MFD_CLOEXEC);
  began = file_time_now();
  linked_folder = NULL;
}

void dependencies_see_through(const char *links, const char *original) {
  snprintf(linking_folder, sizeof linking_folder, "%s", absolute_path(links));
  linked_folder = original;
}

static const char *seen_through(const char *use) {
  return linked_folder != NULL && lies_inside(use + 1, linking_folder)
             ? format("%c%s%s", *use, linked_folder, use + 1 + strlen(linking_folder))
             : use;
}

int dependencies_list(void) { return list; }

// Each is a FileUse and a path. They are sorted, and none is there twice.
static Words listed_uses(void) {
  size_t size;
  const char *const bytes = read_bytes(descriptor_path(list), &size);
  Words all = {0};
  for (const char *use = bytes; use < bytes + size; use += strlen(use) + 1) {
    if (*use != '\0') {
      APPEND(all, seen_through(use));
    }
  }
  words_sort(all);
  Words uses = {0};
  for (size_t i = 0; i < all.count; i++) {
    if ((i == 0 || !same_text(all.items[i], all.items[i - 1])) && !is_left_out(all.items[i] + 1)) {
      APPEND(uses, all.items[i]);
    }
  }
  return uses;
}

// A line for each use, after its digest. NULL if they are unknown.
static const char *describe_uses(Words uses) {
  Words lines = {0};
  FOR_EVERY(use, uses) {
    if (*use == USE_UNKNOWN || strchr(use, '\n') != NULL) {
      return NULL;
    }
    struct stat status;
    const uint64_t digest = digest_use((FileUse)*use, use + 1, &status);
    if (changed_since(&status, began)) {
      return NULL;
    }
    APPEND(lines, format("%" PRIx64 " %s", digest, use));
  }
  return join(lines, "\n");
}

Dependencies dependencies_end(void) {
  static DigestMap saved;
  if (list < 0) {
    return DEPENDENCIES_UNKNOWN;
  }
  Arena temporary;
  arena_begin(&temporary);
  const char *const text = describe_uses(listed_uses());
  close(list);
  list = -1;
  Dependencies dependencies = DEPENDENCIES_UNKNOWN;
  if (text != NULL) {
    dependencies = *text != '\0' ? digest_text(0, text) : DEPENDENCIES_NONE;
  }
  if (dependencies > DEPENDENCIES_NONE && !map_find(&saved, dependencies, &(uint64_t){0})) {
    map_put(&saved, dependencies, true);
    cache_write(CACHE_SECTION, dependencies, text);
  }
  arena_end(&temporary);
  add_so_far(dependencies);
  return dependencies;
}

Dependencies dependencies_so_far(void) {
  if (so_far.are_unknown) {
    return DEPENDENCIES_UNKNOWN;
  }
  Words lists = {0};
  for (size_t i = 0; i < so_far.count; i++) {
    const char *const text = cache_read(CACHE_SECTION, so_far.items[i]);
    if (text == NULL) {
      return DEPENDENCIES_UNKNOWN;
    }
    APPEND(lists, text);
  }
  const Words lines = split(join(lists, "\n"), "\n");
  words_sort(lines);
  Words distinct = {0};
  for (size_t i = 0; i < lines.count; i++) {
    if (i == 0 || !same_text(lines.items[i], lines.items[i - 1])) {
      APPEND(distinct, lines.items[i]);
    }
  }
  if (distinct.count == 0) {
    return DEPENDENCIES_NONE;
  }
  const char *const text = join(distinct, "\n");
  cache_write(CACHE_SECTION, digest_text(0, text), text);
  return digest_text(0, text);
}

static bool all_hold(Dependencies dependencies) {
  const char *const text = cache_read(CACHE_SECTION, dependencies);
  if (text == NULL || digest_text(0, text) != dependencies) {
    return false;
  }
  FOR_EVERY(line, split(text, "\n")) {
    char *use;
    const uint64_t digest = strtoull(line, &use, 16);
    if (digest_use((FileUse)use[1], use + 2, &(struct stat){0}) != digest) {
      return false;
    }
  }
  return true;
}

bool dependencies_hold(Dependencies dependencies) {
  static DigestMap checked;
  if (dependencies <= DEPENDENCIES_NONE) {
    return dependencies == DEPENDENCIES_NONE;
  }
  uint64_t hold;
  if (!map_find(&checked, dependencies, &hold)) {
    Arena temporary;
    arena_begin(&temporary);
    hold = all_hold(dependencies);
    arena_end(&temporary);
    map_put(&checked, dependencies, hold);
  }
  if (hold != 0) {
    add_so_far(dependencies);
  }
  return hold != 0;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the folders are.
static uint64_t digest_tree(uint64_t digest, const char *path) {
  if (is_readable_file(path)) {
    return digest_number(digest, digest_contents(path));
  }
  if (!is_link(path)) {
    FOR_EVERY(name, list_folder(path)) {
      digest = digest_tree(digest_text(digest, name), path_join(path, name));
    }
  }
  return digest;
}

// What was built or unpacked there does not change once programs run.
static uint64_t digest_scratch_entry(const char *name) {
  static DigestMap known;
  uint64_t digest;
  if (!map_find(&known, digest_text(0, name), &digest)) {
    digest = digest_tree(0, path_join(scratch_folder(), name));
    map_put(&known, digest_text(0, name), digest);
  }
  return digest;
}

uint64_t digest_with_scratch(uint64_t digest, Words texts) {
  const char *const scratch = path_join(scratch_folder(), "");
  FOR_EVERY(text, texts) {
    for (const char *found; (found = strstr(text, scratch)) != NULL;) {
      const char *const name = found + strlen(scratch);
      const size_t length = strcspn(name, "/:");
      digest = digest_bytes(digest, text, (size_t)(found - text));
      digest = digest_number(digest, digest_scratch_entry(copy_text(name, length)));
      text = name + length;
    }
    digest = digest_bytes(digest, text, strlen(text) + 1);
  }
  return digest;
}
