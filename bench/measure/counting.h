// A trial under valgrind. Counts do not depend on what else runs, so several may be under way.
#ifndef HEADROOM_COUNTING_H
#define HEADROOM_COUNTING_H

#include "measure/trial.h"
#include "process/valgrind.h"

// Without `simulate` it counts only instructions. Of a part it counts only the work. It is stopped
// in proportion to `native_ms`, the most that it should take without valgrind. Without a right
// answer, or a profile, it counts no instructions.
typedef struct CountJob {
  const Task *task;
  const Program *program;
  const Case *test;
  uint32_t only_pass; // of a test with a referee; or 0 for the sum of all
  bool simulate;
  bool lists_addresses;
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
