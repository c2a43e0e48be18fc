#include "base/progress.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/fail.h"

static struct {
  const char *stage;
  double started;
  double shown;
  double from; // the stage, in fractions of the whole
  double to;
  bool on_screen;
} progress;

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void show(double stage_fraction) {
  const double fraction = progress.from + (progress.to - progress.from) * stage_fraction;
  const bool terminal = isatty(STDERR_FILENO);
  progress_clear();
  progress.shown = seconds_now();
  fprintf(stderr, "[%3.0f%%] %s", 100 * fraction, progress.stage);
  if (fraction >= 0.02) {
    fprintf(stderr, ", about %.0f s left",
            ceil((progress.shown - progress.started) * (1 - fraction) / fraction));
  }
  fputs(terminal ? "" : "\n", stderr);
  progress.on_screen = terminal;
}

void progress_stage(const char *name, double share) {
  exit_if_interrupted();
  progress.from = progress.to < 1 ? progress.to : 0; // after a stage that took all, new work begins
  progress.to = share < 1 ? progress.from + share * (1 - progress.from) : 1;
  progress.started = progress.from > 0 ? progress.started : seconds_now();
  progress.stage = name;
  show(0);
}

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
