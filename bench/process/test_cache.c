// An entry is in use while some process has a lock on its byte of one file.
#include "process/test_cache.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "process/cache.h"

#define SIZE_SETTING "HEADROOM_TEST_CACHE"
#define USUAL_SIZE "4G"

enum { KEY_DIGITS = 16, BLOCK_BYTES = 4096, DRAFT_SECONDS = 3600 };

// Closing it releases every lock.
static int uses = -1;

typedef struct CachedTest {
  const char *path;
  time_t last_used;
  uint64_t bytes;
} CachedTest;

typedef LIST_OF(CachedTest) CachedTests;

static uint64_t most_bytes(void) {
  const char *const chosen =
      *setting_of(SIZE_SETTING) != '\0' ? setting_of(SIZE_SETTING) : USUAL_SIZE;
  uint64_t kib;
  if (!parse_kib(chosen, 0, &kib)) {
    fail(EXIT_TROUBLE, SIZE_SETTING " is '%s', expected a size such as 500M or 20G", chosen);
  }
  return 1024 * kib;
}

// -1 if nothing can be kept.
static int open_locks(void) {
  const char *const folder = cache_section(TESTS_SECTION);
  return folder != NULL ? open(format("%s.lock", folder), O_RDWR | O_CREAT | O_CLOEXEC, 0666) : -1;
}

static bool lock_entry(int file, uint64_t key, int command, short type) {
  struct flock lock = {
      .l_type = type, .l_whence = SEEK_SET, .l_start = (off_t)(key >> 2), .l_len = 1};
  return fcntl(file, command, &lock) == 0;
}

static void begin_use(uint64_t key) {
  if (uses < 0) {
    uses = open_locks();
  }
  lock_entry(uses, key, F_OFD_SETLKW, F_RDLCK);
}

void release_cached_tests(void) {
  if (uses >= 0) {
    close(uses);
    uses = -1;
  }
}

const char *find_cached_test(uint64_t key) {
  begin_use(key);
  return cache_find(TESTS_SECTION, key);
}

// As a disk counts it, in whole blocks.
static uint64_t bytes_in(const char *folder) {
  uint64_t blocks = 1;
  FOR_EVERY(name, list_folder(folder)) {
    struct stat status;
    if (lstat(path_join(folder, name), &status) == 0) {
      blocks += ((uint64_t)status.st_size + BLOCK_BYTES - 1) / BLOCK_BYTES;
    }
  }
  return blocks * BLOCK_BYTES;
}

static CachedTests oldest_first(const char *section) {
  CachedTests entries = {0};
  FOR_EVERY(name, list_folder(section)) {
    const char *const path = path_join(section, name);
    struct stat status;
    if (lstat(path, &status) == 0) {
      APPEND(entries,
             (CachedTest){.path = path, .last_used = status.st_mtime, .bytes = bytes_in(path)});
    }
  }
  SORT_BY(entry, entries, entry.last_used);
  return entries;
}

// It first loses its name, so that no half of it can be found.
static bool remove_if_unused(int locks, CachedTest entry) {
  const char *const name = basename_of(entry.path);
  const uint64_t key = strtoull(name, NULL, 16);
  const bool is_draft = strlen(name) != KEY_DIGITS;
  if (is_draft ? entry.last_used > time(NULL) - DRAFT_SECONDS
               : !lock_entry(locks, key, F_OFD_SETLK, F_WRLCK)) {
    return false;
  }
  const char *const doomed = format("%s.removed", entry.path);
  const bool is_renamed = rename(entry.path, doomed) == 0;
  lock_entry(locks, key, F_OFD_SETLK, F_UNLCK);
  remove_tree(doomed);
  return is_renamed;
}

// Gives the bytes that are left.
static uint64_t shrink_to(const char *section, uint64_t wanted) {
  Arena temporary;
  arena_begin(&temporary);
  const CachedTests entries = oldest_first(section);
  uint64_t total = SUM(uint64_t, entry, entries, entry.bytes);
  const int locks = open_locks();
  FOR_EVERY(entry, entries) {
    if (total > wanted && remove_if_unused(locks, entry)) {
      total -= entry.bytes;
    }
  }
  close(locks);
  arena_end(&temporary);
  return total;
}

// Other runs add entries too, so the section is measured again after each tenth of its size.
static bool find_room(const char *section, uint64_t bytes) {
  enum { PARTS = 10 };
  static uint64_t room;
  if (bytes > room) {
    const uint64_t most = most_bytes();
    const uint64_t step = LARGER(most / PARTS, bytes);
    const uint64_t used = step <= most ? shrink_to(section, most - step) : most;
    room = used < most ? SMALLER(most - used, step) : 0;
  }
  const bool fits = bytes <= room;
  room -= fits ? bytes : 0;
  return fits;
}

const char *keep_cached_test(uint64_t key, const char *folder) {
  const char *const section = cache_section(TESTS_SECTION);
  if (section == NULL || !find_room(section, bytes_in(folder))) {
    return NULL;
  }
  begin_use(key);
  cache_keep(TESTS_SECTION, key, folder);
  return cache_find(TESTS_SECTION, key);
}
