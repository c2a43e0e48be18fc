// A trial under valgrind. Counts do not depend on what else runs, so several may be under way.
#ifndef HEADROOM_COUNTING_H
#define HEADROOM_COUNTING_H

#include "measure/trial.h"
#include "process/valgrind.h"

typedef struct Counting {
  const Task *task;
  const Program *program;
  const Case *test;
  const char *profile;
  Command command;
  const char *copy; // of a stripped program, if it needs one
  int watch;        // on the profile
  Launch launch;
  bool subtracts_idle; // a child of the probe skips the work, and its counts are taken off
} Counting;

// Without `simulate` it counts only instructions. Of a part it counts only the work. It is stopped
// in proportion to `native_ms`, the most that it should take without valgrind.
Counting count_start(const Task *task, const Program *program, const Case *test, bool simulate,
                     double native_ms);

// Without a right answer, or a profile, it counts no instructions.
Trial count_finish(Counting counting, Counts *counts);

// Both steps, for a job of the pool.
static inline Trial count_run(const Task *task, const Program *program, const Case *test,
                              bool simulate, double native_ms, Counts *counts) {
  return count_finish(count_start(task, program, test, simulate, native_ms), counts);
}

// The arguments of count_run, and what it gave.
typedef struct CountJob {
  const Task *task;
  const Program *program;
  const Case *test;
  bool simulate;
  double native_ms;
  Trial trial;
  Counts counts;
} CountJob;

typedef LIST_OF(CountJob) CountJobs;

void count_one(CountJob *job);

// In the pool, starting in their order.
void count_all(CountJobs jobs);

// What one of them is likely to need.
uint64_t count_memory_kib(CountJobs jobs);

static inline uint64_t counted_instructions(const CountJob *job) {
  return job->counts.events[EVENT_INSTRUCTIONS];
}

#endif
