// The files below a folder.
#include <errno.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include "problem/finder.h"

typedef struct Walk {
  const char *top;
  Words skipped;
  struct stat ancestors[MOST_DEPTH + 1];
  size_t entries;
  Words files;
} Walk;

// Archives made on a Mac hold a hidden twin of each file.
static bool is_skipped(const Walk *walk, const char *path, bool is_a_folder) {
  bool skipped = *basename_of(path) == '.' || same_text(basename_of(path), "__MACOSX");
  FOR_EVERY(pattern, walk->skipped) {
    skipped = skipped || (is_a_folder && fnmatch(pattern, path, 0) == 0);
  }
  return skipped;
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH deep at most.
static void enter(Walk *walk, const char *path, size_t depth) {
  const char *const full = depth > 0 ? path_join(walk->top, path) : walk->top;
  struct stat *const status = &walk->ancestors[depth];
  if (stat(full, status) != 0) {
    if (errno == ELOOP) {
      fail(EXIT_TROUBLE, "%s is a loop of links", full);
    }
    fail_errno(lstat(full, &(struct stat){0}) == 0 ? "cannot follow the link %s"
                                                   : "cannot read the folder %s",
               full);
  }
  if (++walk->entries > MOST_FILES) {
    fail(EXIT_TROUBLE, "%s holds more than %s files and folders, which is the limit", walk->top,
         show_count(MOST_FILES));
  }
  if (depth > 0 && !S_ISDIR(status->st_mode)) {
    if (!S_ISREG(status->st_mode)) {
      fail(EXIT_TROUBLE, "%s is neither a file nor a folder", full);
    }
    APPEND(walk->files, path);
    return;
  }
  for (const struct stat *above = walk->ancestors; above < status; above++) {
    if (above->st_dev == status->st_dev && above->st_ino == status->st_ino) {
      fail(EXIT_TROUBLE, "%s is a loop of links: it leads back to a folder that holds it", full);
    }
  }
  if (depth == MOST_DEPTH) {
    fail(EXIT_TROUBLE, "%s is nested more than %d deep, which is the limit", full, MOST_DEPTH);
  }
  const Words names = list_folder(full);
  FOR_EVERY(name, names) {
    const char *const below = depth > 0 ? path_join(path, name) : name;
    if (!is_skipped(walk, below, walk->skipped.count > 0 && is_folder(path_join(full, name)))) {
      enter(walk, below, depth + 1);
    }
  }
}

Words files_below(const char *folder, Words skipped) {
  Walk walk = {folder, .skipped = skipped};
  enter(&walk, "", 0);
  return walk.files;
}
