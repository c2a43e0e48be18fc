// Noticing that a commit's program opens a file of the working tree, by inotify.
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "model/snapshot.h"

// For each watch of the kernel's, by its number: the file from the top.
static struct {
  const Snapshot *working_tree;
  int fd;
  const char **files;
  size_t room;
} watches = {.fd = -1};

static void watch_file(const char *path, const char *file) {
  const int number = inotify_add_watch(watches.fd, path, IN_OPEN | IN_DONT_FOLLOW);
  if (number >= 0 && (size_t)number < watches.room) {
    watches.files[number] = file;
  }
}

// Python opens a module's compiled copy, if there is one, and not its source.
static void watch_compiled_copies(const char *path, const char *file) {
  const char *const compiled = path_join(parent_folder(path), "__pycache__");
  FOR_EVERY(name, list_folder(compiled)) {
    if (starts_with(name, format("%s.", stem_of(file)))) {
      watch_file(path_join(compiled, name), file);
    }
  }
}

static void watch_working_tree(const Snapshot *working_tree) {
  enum { WATCHES_A_FILE = 4 };
  close(watches.fd);
  free((void *)watches.files);
  watches.working_tree = working_tree;
  watches.fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  watches.room = WATCHES_A_FILE * working_tree->files.count + 1;
  watches.files = require_memory(calloc(watches.room, sizeof *watches.files));
  FOR_EVERY(file, working_tree->files) {
    const char *const path = path_join(working_tree->top, file);
    if (may_be_code(file)) {
      watch_file(path, file);
    }
    if (ends_with(file, ".py")) {
      watch_compiled_copies(path, file);
    }
  }
}

Words working_files_opened(const Snapshot *snapshot) {
  Words opened = {0};
  if (!is_of_a_commit(snapshot)) {
    return opened;
  }
  if (watches.working_tree != snapshot->working_tree) {
    watch_working_tree(snapshot->working_tree);
  }
  _Alignas(struct inotify_event) char buffer[4096]; // those of a file have no name after them
  const struct inotify_event *const events = (const struct inotify_event *)buffer;
  for (ssize_t size; (size = read(watches.fd, buffer, sizeof buffer)) > 0;) {
    for (size_t i = 0; i < (size_t)size / sizeof *events; i++) {
      if ((size_t)events[i].wd < watches.room && watches.files[events[i].wd] != NULL) {
        words_add_once(&opened, watches.files[events[i].wd]);
      }
    }
  }
  return opened;
}

const char *snapshot_stray_file(const Snapshot *snapshot, Words opened, const char *allowed) {
  FOR_EVERY(file, opened) {
    const char *const path = path_join(snapshot->top, file);
    if (!same_text(path, allowed) && !same_contents(path, path_join(snapshot->root, file))) {
      return file;
    }
  }
  return NULL;
}

const char *describe_stray_file(const char *path) {
  return format("read %s from the working tree, and not from its own commit. Reach that file by a "
                "relative path, or through 'include' in headroom.yaml",
                path);
}
