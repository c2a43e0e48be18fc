// Leaving a kernel's set-up out. Google Benchmark's own pause costs some 700 ns, which is more than
// many a kernel. A profile leaves out the functions whose names start with runner_stopwatch.
#include <sys/prctl.h>

#include "model/runner_settings.h"
#include "programs/runner/own/own.h"

// To read the CPU clock is a system call. Below this, another process seldom interrupts the work.
static const double CPU_CLOCK_NS = 50000;

static struct {
  bool is_on;
  bool is_needed; // the kernel has called headroom_start
  bool marks;
  clockid_t clock;
  double started_ns;
  double spent_ns;
  uint64_t calls;
} stopwatch = {.clock = CLOCK_THREAD_CPUTIME_ID};

void runner_mark_set_up(void) { stopwatch.marks = true; }

__attribute__((noinline)) static void runner_stopwatch_start(const char *thread_name) {
  if (stopwatch.marks && stopwatch.is_needed) {
    prctl(PR_SET_NAME, thread_name);
  }
  stopwatch.started_ns = runner_clock_ns(stopwatch.clock);
}

__attribute__((noinline)) static void runner_stopwatch_stop(void) {
  stopwatch.spent_ns += runner_clock_ns(stopwatch.clock) - stopwatch.started_ns;
  stopwatch.calls++;
}

// valgrind sets its counts to zero here, by this name.
void headroom_start(void) {
  stopwatch.is_needed = true;
  if (stopwatch.is_on) {
    runner_stopwatch_start("kernel");
  } else {
    runner_end_idle_part();
  }
}

uint64_t runner_call_kernel(const void *input) { return headroom_kernel(input); }

uint64_t runner_call_with_stopwatch(const void *input) {
  stopwatch.is_on = true;
  runner_stopwatch_start(SET_UP_THREAD);
  const uint64_t answer = headroom_kernel(input);
  runner_stopwatch_stop();
  return answer;
}

void runner_stopwatch_reset(Rotation *rotation) {
  if (!stopwatch.is_needed) {
    rotation->call = runner_call_kernel;
  } else if (stopwatch.spent_ns < CPU_CLOCK_NS * (double)stopwatch.calls) {
    stopwatch.clock = CLOCK_MONOTONIC;
  }
  stopwatch.spent_ns = 0;
  stopwatch.calls = 0;
}

// What the stopwatch shows for no work at all: the least mean of a few batches.
static double reading_ns(void) {
  enum { BATCHES = 5, READINGS = 100 };
  double least = 0;
  for (size_t batch = 0; batch < BATCHES; batch++) {
    stopwatch.spent_ns = 0;
    for (size_t i = 0; i < READINGS; i++) {
      runner_stopwatch_start("kernel");
      runner_stopwatch_stop();
    }
    least = batch == 0 || stopwatch.spent_ns < least ? stopwatch.spent_ns : least;
  }
  return least / READINGS;
}

Timing runner_without_set_up(Timing timing) {
  if (!stopwatch.is_needed) {
    return timing;
  }
  const Timing shown = {.ns = stopwatch.spent_ns, .calls = stopwatch.calls};
  const double ns = shown.ns - (double)shown.calls * reading_ns();
  const double least_ns = (double)shown.calls; // no clock resolves less than this
  return (Timing){.ns = ns > least_ns ? ns : least_ns, .calls = shown.calls};
}
