#include "process/file_facts.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/digest_map.h"
#include "process/cache.h"

#define CACHE_SECTION "facts"

enum { LARGE_BYTES = 1 << 16 };

struct timespec file_time_now(void) {
  struct timespec now = {0};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return now;
}

static bool is_before(struct timespec first, struct timespec second) {
  return first.tv_sec < second.tv_sec ||
         (first.tv_sec == second.tv_sec && first.tv_nsec < second.tv_nsec);
}

bool changed_since(const struct stat *status, struct timespec time) {
  return !is_before(status->st_ctim, time);
}

void await_later_file_time(void) {
  enum { MOST_MS = 50 }; // the clock may be set back
  struct timespec now = {0};
  clock_gettime(CLOCK_REALTIME, &now);
  for (size_t ms = 0; ms < MOST_MS && !is_before(now, file_time_now()); ms++) {
    usleep(1000);
  }
}

// No program can set the time of the last change, as it can that of the last write.
uint64_t digest_status(const struct stat *status) {
  const uint64_t facts[] = {status->st_dev, status->st_ino, (uint64_t)status->st_size,
                            (uint64_t)status->st_ctim.tv_sec, (uint64_t)status->st_ctim.tv_nsec};
  return digest_bytes(0, (const char *)facts, sizeof facts);
}

// A file that changed just now could change again and keep its status.
static bool is_settled(const char *path, struct stat *status) {
  enum { COARSEST_SECONDS = 2 }; // of any file system's times
  struct timespec settled = file_time_now();
  settled.tv_sec -= COARSEST_SECONDS;
  return stat(path, status) == 0 && S_ISREG(status->st_mode) && !changed_since(status, settled);
}

const char *file_fact(const char *path, const char *kind,
                      const char *(*work_out)(const char *path)) {
  struct stat status;
  if (!is_settled(path, &status) || status.st_size < LARGE_BYTES ||
      lies_inside(path, scratch_folder())) {
    return work_out(path);
  }
  const uint64_t key = digest_text(digest_text(digest_status(&status), kind), HEADROOM_VERSION);
  const char *fact = store_recalls() ? cache_read(CACHE_SECTION, key) : NULL;
  if (fact == NULL || *fact == '\0') {
    fact = work_out(path);
    cache_write(CACHE_SECTION, key, fact);
  }
  return fact;
}

static const char *spell_digest(const char *path) {
  return format("%" PRIx64, digest_file(0, path));
}

uint64_t digest_contents(const char *path) {
  static DigestMap known;
  struct stat status;
  if (!is_settled(path, &status)) {
    return digest_file(0, path);
  }
  uint64_t digest;
  if (!map_find(&known, digest_status(&status), &digest)) {
    digest = strtoull(file_fact(path, "digest", spell_digest), NULL, 16);
    map_put(&known, digest_status(&status), digest);
  }
  return digest;
}
