// The files below a folder.
#include <errno.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include "model/finder.h"

typedef struct Walk {
  const char *top;
  Words skipped;
  struct stat ancestors[MOST_DEPTH + 1];
  size_t entries;
  Words files;
  Error *error;
} Walk;

// Archives made on a Mac hold a hidden twin of each file.
static bool is_skipped(const Walk *walk, const char *path, bool is_a_folder) {
  return *basename_of(path) == '.' || same_text(basename_of(path), "__MACOSX") ||
         ANY(pattern, walk->skipped, is_a_folder && fnmatch(pattern, path, 0) == 0);
}

// Notes its status among the ancestors. False after an error.
static bool check_entry(Walk *walk, const char *full, size_t depth) {
  Error *const error = walk->error;
  struct stat *const status = &walk->ancestors[depth];
  if (stat(full, status) != 0) {
    return errno == ELOOP ? set_error(error, "%s is a loop of links", full)
           : lstat(full, &(struct stat){0}) == 0
               ? set_errno_error(error, "cannot follow the link %s", full)
               : set_errno_error(error, "cannot read the folder %s", full);
  }
  if (++walk->entries > MOST_FILES) {
    set_error(error, "%s holds more than %s files and folders, which is the limit", walk->top,
              show_count(MOST_FILES));
  }
  if (!S_ISDIR(status->st_mode) && (depth == 0 || !S_ISREG(status->st_mode))) {
    set_error(error, "%s is %s", full, depth == 0 ? "not a folder" : "neither a file nor a folder");
  }
  for (const struct stat *above = walk->ancestors; above < status; above++) {
    if (above->st_dev == status->st_dev && above->st_ino == status->st_ino) {
      set_error(error, "%s is a loop of links: it leads back to a folder that holds it", full);
    }
  }
  if (depth == MOST_DEPTH && S_ISDIR(status->st_mode)) {
    set_error(error, "%s is nested more than %d deep, which is the limit", full, MOST_DEPTH);
  }
  return check_readable(full, error) && !has_error(error);
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH deep at most.
static void enter(Walk *walk, const char *path, size_t depth) {
  const char *const full = depth > 0 ? path_join(walk->top, path) : walk->top;
  if (!check_entry(walk, full, depth)) {
    return;
  }
  if (S_ISREG(walk->ancestors[depth].st_mode)) {
    APPEND(walk->files, path);
    return;
  }
  FOR_EVERY(name, list_folder(full)) {
    const char *const below = depth > 0 ? path_join(path, name) : name;
    if (!is_skipped(walk, below, walk->skipped.count > 0 && is_folder(path_join(full, name)))) {
      enter(walk, below, depth + 1);
    }
  }
}

Words files_below(const char *folder, Words skipped, Error *error) {
  Walk walk = {.top = folder, .skipped = skipped, .error = error};
  enter(&walk, "", 0);
  return has_error(error) ? (Words){0} : walk.files;
}
