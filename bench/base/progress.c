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
  double total_weight;
  double finished_weight;
  double stage_weight;
  bool on_screen;
} progress;

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void progress_begin(double weight) {
  progress.started = seconds_now();
  progress.total_weight = weight;
  progress.finished_weight = progress.stage_weight = 0;
}

static void show(double stage_fraction) {
  const double fraction = fmin((progress.finished_weight + progress.stage_weight * stage_fraction) /
                                   progress.total_weight,
                               1);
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

void progress_stage(const char *name, double weight) {
  exit_if_interrupted();
  progress.stage = name;
  progress.finished_weight += progress.stage_weight;
  progress.stage_weight = weight;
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
