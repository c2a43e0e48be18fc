#include "base/cleanup.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"

// A scratch folder holds this file, locked for as long as its run lives.
#define SCRATCH_MARK ".headroom-scratch"

// These outlast any arena.
static Words paths;
static char scratch[PATH_MAX];
static LIST_OF(pid_t) children;

// SIGTERM first, so that a launcher or a build can end what it started.
static void end_child(pid_t child) {
  enum { GRACE_MS = 1000 };
  kill(-child, SIGTERM);
  for (uint32_t waited = 0; waited < GRACE_MS && waitpid(child, NULL, WNOHANG) == 0; waited++) {
    usleep(1000);
  }
  kill(-child, SIGKILL);
  waitpid(child, NULL, 0);
}

static void clean_up(void) {
  FOR_EVERY(child, children) {
    end_child(child);
  }
  FOR_EVERY(path, paths) {
    remove_tree(path);
  }
  remove_tree(scratch);
}

static void arm(void) {
  static bool armed;
  if (!armed) {
    armed = true;
    defer_interrupts();
    atexit(clean_up);
  }
}

void cleanup_path(const char *path) {
  arm();
  paths.items = require_memory(reallocarray(paths.items, paths.count + 1, sizeof path));
  paths.items[paths.count++] = require_memory(strdup(path));
}

void cleanup_child(pid_t child) {
  arm();
  children.items = require_memory(reallocarray(children.items, children.count + 1, sizeof child));
  children.items[children.count++] = child;
}

void cleanup_forget_child(pid_t child) {
  FOR_EACH(each, children) {
    if (*each == child) {
      *each = children.items[--children.count];
    }
  }
}

// Only a folder of this user's that bears the mark, whatever else has a name like it.
static void reclaim_if_abandoned(const char *folder) {
  struct stat status;
  if (lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid()) {
    const int mark = open(path_join(folder, SCRATCH_MARK), O_RDWR | O_CLOEXEC | O_NOFOLLOW);
    if (mark >= 0 && flock(mark, LOCK_EX | LOCK_NB) == 0) {
      remove_tree(folder);
    }
    close(mark);
  }
}

// The mark is locked before it gets its name, so no other run can find it free.
static void mark_scratch(void) {
  const char *const draft = path_join(scratch, "mark");
  const int mark = open(draft, O_RDWR | O_CREAT | O_CLOEXEC, 0600); // held until exit
  if (mark >= 0 && flock(mark, LOCK_EX) == 0) {
    rename(draft, path_join(scratch, SCRATCH_MARK));
  }
}

const char *scratch_folder(void) {
  if (*scratch == '\0') {
    const char *parent = getenv("TMPDIR");
    parent = parent != NULL && *parent != '\0' ? parent : "/tmp";
    arm();
    FOR_EVERY(name, list_folder(parent)) {
      if (starts_with(name, "headroom-")) {
        reclaim_if_abandoned(path_join(parent, name));
      }
    }
    const char *const made = mkdtemp(path_join(parent, "headroom-XXXXXX"));
    if (made == NULL) {
      fail_errno("cannot make a scratch folder in %s (TMPDIR chooses another place)", parent);
    }
    snprintf(scratch, sizeof scratch, "%s", absolute_path(made));
    mark_scratch();
  }
  return scratch;
}

const char *scratch_path(const char *name) {
  static size_t serial;
  // Of one length, since that of a program's path moves its stack, and so its time.
  return format("%s/%06zu-%s", scratch_folder(), ++serial, name);
}
