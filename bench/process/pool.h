// The one pool, for builds, generators, validators, valgrind and runs. A job is plain code that
// starts programs and waits for them. Each worker is a thread, but only one runs our code at a
// time: the others are waiting for a program. So shared data can change only across such a wait.
#ifndef HEADROOM_POOL_H
#define HEADROOM_POOL_H

#include <sched.h>

#include "base/base.h"

// By default it has a worker for each CPU that this process may use.
void pool_set_size(size_t workers);
size_t pool_size(void);

typedef void Job(void *context, size_t index);

typedef struct Jobs {
  Job *job; // is called for each index below `count`, starting with the lowest
  void *context;
  size_t count;
  uint64_t memory_kib; // that one may need; no more run at once than fit
  bool shows_progress;
} Jobs;

// Returns when all are done. Inside a job, it runs them one after another.
void pool_run(Jobs jobs);

// One job that takes a worker while the caller goes on, such as a build that is needed only later.
// Whoever measures alone must first wait for it.
void pool_start_background(Job *job, void *context);
void pool_await_background(void);

// How many workers may share the machine with the caller from now on, itself included. Outside the
// pool, 1.
size_t pool_sharers(void);

// The caller's CPUs. For a timed run in the pool it is just one, which no other worker has.
cpu_set_t pool_cpus(bool is_timed);

// Around a wait, or other slow work that touches no shared data.
void pool_pause(void);
void pool_resume(void);

#endif
