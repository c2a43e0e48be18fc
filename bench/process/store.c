// A table's file only grows: each value is added by one write, so runs may share it, and the last
// value of an entry holds. The key covers headroom itself, so values are stored as they are in
// memory.
#include "process/store.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#include "base/digest_map.h"
#include "process/machine.h"
#include "process/process.h"

#define CACHE_SECTION "runs"

// A larger one is mostly values that have been replaced, and starts again.
enum { MOST_TABLE_BYTES = 1 << 24 };

typedef struct ValueHeader {
  uint64_t entry;
  Dependencies dependencies;
  uint64_t size;
  uint64_t checksum;
} ValueHeader;

// Where each value lies in its table's file.
static DigestMap offsets;

static uint64_t checksum_of(ValueHeader header, const char *bytes) {
  return digest_bytes(digest_number(header.entry, header.dependencies), bytes, header.size);
}

// NULL unless a whole value lies there.
static const char *read_value(int file, uint64_t offset, ValueHeader *header) {
  if (pread(file, header, sizeof *header, (off_t)offset) != sizeof *header ||
      header->size > MOST_TABLE_BYTES) {
    return NULL;
  }
  char *const bytes = allocate(header->size + 1, 1);
  const ssize_t size = pread(file, bytes, header->size, (off_t)(offset + sizeof *header));
  return size == (ssize_t)header->size && checksum_of(*header, bytes) == header->checksum ? bytes
                                                                                          : NULL;
}

// False if the file is too large, or damaged.
static bool index_table(int file, uint64_t table) {
  const uint64_t end = (uint64_t)lseek(file, 0, SEEK_END);
  ValueHeader header;
  for (uint64_t offset = 0; offset < end; offset += sizeof header + header.size) {
    Arena temporary;
    arena_begin(&temporary);
    const bool is_whole = end <= MOST_TABLE_BYTES && read_value(file, offset, &header) != NULL;
    arena_end(&temporary);
    if (!is_whole) {
      return false;
    }
    map_put(&offsets, digest_number(table, header.entry), offset);
  }
  return true;
}

static uint64_t file_key(StoreKey key) { return digest_number(instrument_digest(), key.table); }

Stored store_recall(StoreKey key) {
  static DigestMap indexed;
  const char *const path = store_recalls() ? cache_file(CACHE_SECTION, file_key(key)) : NULL;
  const int file = path != NULL ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (file < 0) {
    return (Stored){0};
  }
  if (!map_find(&indexed, key.table, &(uint64_t){0})) {
    map_put(&indexed, key.table, true);
    if (!index_table(file, key.table)) {
      unlink(path);
    }
  }
  uint64_t offset;
  ValueHeader header = {0};
  const char *const bytes = map_find(&offsets, digest_number(key.table, key.entry), &offset)
                                ? read_value(file, offset, &header)
                                : NULL;
  close(file);
  if (bytes == NULL || header.entry != key.entry || !dependencies_hold(header.dependencies)) {
    return (Stored){0};
  }
  return (Stored){.bytes = bytes, .size = header.size, .dependencies = header.dependencies};
}

void store_keep(StoreKey key, Stored value) {
  if (value.dependencies == DEPENDENCIES_UNKNOWN) {
    return;
  }
  ValueHeader header = {.entry = key.entry, .dependencies = value.dependencies, .size = value.size};
  header.checksum = checksum_of(header, value.bytes);
  Arena temporary;
  arena_begin(&temporary);
  char *const whole = allocate(sizeof header + value.size, 1);
  memcpy(whole, &header, sizeof header);
  memcpy(whole + sizeof header, value.bytes, value.size);
  cache_append(CACHE_SECTION, file_key(key), whole, sizeof header + value.size);
  arena_end(&temporary);
}

// The value is its signal, its status, and both streams with a zero byte between them.
bool recall_completion(StoreKey key, Completion *completion) {
  const char *const bytes = store_recall(key).bytes;
  if (bytes != NULL) {
    *completion = (Completion){.signal = (uint8_t)bytes[0],
                               .status = (uint8_t)bytes[1],
                               .out = bytes + 2,
                               .err = bytes + 2 + strlen(bytes + 2) + 1};
  }
  return bytes != NULL;
}

void keep_completion(StoreKey key, const Completion *completion, Dependencies dependencies) {
  if (completion->start_error != 0 || completion->timed_out ||
      is_outside_kill(completion->signal, completion->status)) {
    return;
  }
  store_keep(key, (Stored){.bytes = format("%c%c%s%c%s", completion->signal, completion->status,
                                           completion->out, '\0', completion->err),
                           .size = strlen(completion->out) + strlen(completion->err) + 3,
                           .dependencies = dependencies});
}

uint64_t digest_environment(uint64_t digest, Words changes) {
  const Words passing = split_blanks(
      "_ PWD OLDPWD SHLVL COLUMNS LINES TERM* *COLOR* TMUX* STY WINDOW* DISPLAY SSH_* GPG_* DBUS_* "
      "XDG_* VSCODE_* GNOME_* KONSOLE_* HOSTNAME TMPDIR MAKE* MFLAGS CI_* GITHUB_* RUNNER_* "
      "ACTIONS_* INVOCATION_ID JOURNAL_STREAM SYSTEMD_* HYPERFINE_* HEADROOM_LIBRARY_CHECKER "
      "HEADROOM_TEST_CACHE");
  Words kept = {0};
  FOR_EVERY(setting, environment_with(changes)) {
    const char *const name = copy_text(setting, strcspn(setting, "="));
    if (!ANY(pattern, passing, fnmatch(pattern, name, 0) == 0)) {
      APPEND(kept, setting);
    }
  }
  words_sort(kept);
  return digest_with_scratch(digest, kept);
}
