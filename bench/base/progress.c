#include "base/progress.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/fail.h"

// Below this, what follows the last stage could be as long as the stage's rest.
static const double LEAST_SHOWN_SECONDS = 10;

static struct {
  const char *stage;
  double shown;
  double expected_end; // or 0
  bool on_screen;
} progress;

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void show(double fraction) {
  const bool terminal = isatty(STDERR_FILENO);
  progress_clear();
  progress.shown = seconds_now();
  fprintf(stderr, "[%3.0f%%] %s", 100 * fraction, progress.stage);
  if (progress.expected_end - progress.shown >= LEAST_SHOWN_SECONDS) {
    fprintf(stderr, ", about %.0f s left", ceil(progress.expected_end - progress.shown));
  }
  fputs(terminal ? "" : "\n", stderr);
  progress.on_screen = terminal;
}

void progress_stage(const char *name) {
  exit_if_interrupted();
  progress.stage = name;
  progress.expected_end = 0;
  show(0);
}

void progress_rename(const char *name) { progress.stage = name; }

void progress_expect(double seconds_left) { progress.expected_end = seconds_now() + seconds_left; }

void progress_step(size_t done, size_t total) {
  exit_if_interrupted();
  const double pause = progress.on_screen ? 0.2 : 5;
  if (progress.stage != NULL && total > 0 && seconds_now() - progress.shown >= pause) {
    show((double)done / (double)total);
  }
}

void progress_clear(void) {
  if (progress.on_screen) {
    fputs("\r\033[K", stderr);
  }
  progress.on_screen = false;
}
