// A folder of links to a package, in which its data/ can be changed.
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "load/icpc/bapctools.h"

// Whatever lies there may be a link into the package, and must not be written through.
const char *stage_file(const Rulebook *book, const char *path, const char *target) {
  const char *const whole = path_join(book->staging, path);
  make_folders(parent_folder(whole));
  unlink(whole);
  if (target != NULL && symlink(target, whole) != 0) {
    set_error(book->icpc.contents->task.error, "cannot write %s: %s", whole, strerror(errno));
  }
  return whole;
}

// Folders are made anew. In a half-filled data/, the link of an included test may lead nowhere.
// NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH deep at most.
static void link_data(const Rulebook *book, const char *path, size_t depth, Words *dangling) {
  const char *const whole = path_join(book->package, path);
  if (is_file(whole)) {
    stage_file(book, path, whole);
  } else if (is_link(whole) && access(whole, F_OK) != 0) {
    APPEND(*dangling, path);
  } else if (is_link(whole) || depth == MOST_DEPTH || access(whole, R_OK | X_OK) != 0) {
    FOR_EVERY(file, files_below(whole, (Words){0}, book->icpc.contents->task.error)) {
      stage_file(book, path_join(path, file), path_join(whole, file));
    }
  } else {
    FOR_EVERY(name, list_folder(whole)) {
      if (*name != '.') {
        link_data(book, path_join(path, name), depth + 1, dangling);
      }
    }
  }
}

void stage_package(const Rulebook *book) {
  Words dangling = {0};
  make_folders(path_join(book->staging, "data"));
  FOR_EVERY(name, list_folder(book->package)) {
    if (same_text(name, "data")) {
      link_data(book, name, 0, &dangling);
    } else {
      stage_file(book, name, path_join(book->package, name));
    }
  }
  add_note(book->icpc.contents, "Ignored, because they are links that lead nowhere", dangling);
}
