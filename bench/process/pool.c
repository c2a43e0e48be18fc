#include "process/pool.h"

#include <errno.h>
#include <pthread.h>

#include "process/machine.h"

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

static size_t chosen_size;

// They never end, because a child is told to stop when the thread that started it does.
static size_t threads;

static struct {
  Jobs jobs;
  size_t workers;
  size_t started;
  size_t done;
  cpu_set_t cpus;
} current;

static _Thread_local size_t own_number; // from 1; the main thread has none

void pool_set_size(size_t workers) { chosen_size = workers; }

size_t pool_size(void) { return chosen_size > 0 ? chosen_size : usable_cpus(); }

size_t pool_sharers(void) { return own_number > 0 ? current.workers : 1; }

cpu_set_t pool_cpus(bool is_timed) {
  if (own_number == 0) {
    return allowed_cpus();
  }
  if (!is_timed) {
    return current.cpus;
  }
  cpu_set_t own = {0};
  size_t to_pass = (own_number - 1) % (size_t)CPU_COUNT(&current.cpus);
  for (size_t cpu = 0; CPU_COUNT(&own) == 0; cpu++) {
    if (CPU_ISSET(cpu, &current.cpus) && to_pass-- == 0) {
      CPU_SET(cpu, &own);
    }
  }
  return own;
}

void pool_pause(void) {
  if (own_number > 0) {
    pthread_mutex_unlock(&turn);
  }
}

void pool_resume(void) {
  if (own_number > 0) {
    pthread_mutex_lock(&turn);
  }
}

static void show_progress(const Jobs *jobs, size_t done) {
  progress_step(done, jobs->shows_progress ? jobs->count : 0);
}

_Noreturn static void *work(void *number) {
  pthread_mutex_lock(&turn);
  own_number = *(const size_t *)number;
  for (;;) {
    while (own_number > current.workers || current.started == current.jobs.count) {
      pthread_cond_wait(&changed, &turn);
    }
    current.jobs.job(current.jobs.context, current.started++);
    show_progress(&current.jobs, ++current.done);
    if (current.done == current.jobs.count) {
      pthread_cond_broadcast(&changed);
    }
  }
}

static void add_thread(void) {
  size_t *const number = require_memory(malloc(sizeof *number));
  *number = ++threads;
  pthread_t thread;
  errno = pthread_create(&thread, NULL, work, number);
  if (errno != 0) {
    fail_errno("cannot start %zu workers; --jobs chooses fewer", threads);
  }
}

static size_t workers_for(const Jobs *jobs) {
  if (own_number > 0 || jobs->count < 2) {
    return 1;
  }
  const size_t fitting = available_memory_kib() / LARGER(jobs->memory_kib, 1);
  const size_t wanted = SMALLER(pool_size(), jobs->count);
  return SMALLER(wanted, fitting);
}

void pool_run(Jobs jobs) {
  const size_t workers = workers_for(&jobs);
  if (workers <= 1) {
    for (size_t i = 0; i < jobs.count; i++) {
      jobs.job(jobs.context, i);
      show_progress(&jobs, i + 1);
    }
    return;
  }
  pthread_mutex_lock(&turn);
  while (threads < workers) {
    add_thread();
  }
  current.jobs = jobs;
  current.workers = workers;
  current.started = current.done = 0;
  current.cpus = allowed_cpus();
  pthread_cond_broadcast(&changed);
  while (current.done < jobs.count) {
    pthread_cond_wait(&changed, &turn);
  }
  pthread_mutex_unlock(&turn);
}
