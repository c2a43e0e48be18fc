#include "base/cleanup.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/progress.h"
#include "kernel.h"

static Words paths;
static LIST_OF(pid_t) children;
static volatile sig_atomic_t interrupt;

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
  FOR_EACH(child, children) {
    end_child(*child);
  }
  FOR_EACH(path, paths) {
    remove_tree(*path);
  }
  children.count = paths.count = 0;
}

static void note_interrupt(int number) { interrupt = number; }

static void arm(void) {
  static bool armed;
  if (armed) {
    return;
  }
  armed = true;
  atexit(clean_up);
  // Without SA_RESTART, so that a wait returns at once. SIGHUP stays ignored under nohup.
  const struct sigaction action = {.sa_handler = note_interrupt};
  const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
  for (size_t i = 0; i < COUNT_OF(numbers); i++) {
    struct sigaction before;
    sigaction(numbers[i], &action, &before);
    if (numbers[i] == SIGHUP && before.sa_handler == SIG_IGN) {
      signal(SIGHUP, SIG_IGN);
    }
  }
}

void cleanup_path(const char *path) {
  arm();
  APPEND(paths, path);
}

void cleanup_child(pid_t child) {
  arm();
  APPEND(children, child);
}

void cleanup_forget_child(pid_t child) {
  FOR_EACH(each, children) {
    if (*each == child) {
      *each = children.items[--children.count];
    }
  }
}

void cleanup_if_interrupted(void) {
  const int number = interrupt;
  if (number == 0) {
    return;
  }
  clean_up();
  if (number != SIGPIPE) {
    progress_clear();
    fputs("headroom: interrupted; earlier results are unchanged\n", stderr);
  }
  signal(number, SIG_DFL);
  raise(number);
}

const char *scratch_folder(void) {
  static const char *folder;
  if (folder == NULL) {
    const char *parent = getenv("TMPDIR");
    parent = parent != NULL && *parent != '\0' ? parent : "/tmp";
    arm();
    const char *const made = mkdtemp(path_join(parent, "headroom-XXXXXX"));
    if (made == NULL) {
      fail_errno("cannot make a scratch folder in %s (TMPDIR chooses another place)", parent);
    }
    folder = absolute_path(made);
    cleanup_path(folder);
  }
  return folder;
}

const char *scratch_path(const char *name) {
  static size_t serial;
  return format("%s/%zu-%s", scratch_folder(), ++serial, name);
}
