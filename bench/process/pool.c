#include "process/pool.h"

#include <errno.h>
#include <pthread.h>

#include "process/machine.h"

// Once there are workers, whoever runs our code holds this, the main thread too.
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
} current;

// The last worker does this one, and joins the others afterwards.
static struct {
  Job *job; // NULL if there is none
  void *context;
} background;

static cpu_set_t all_cpus;

static _Thread_local size_t own_number; // from 1; the main thread has none

void pool_set_size(size_t workers) { chosen_size = workers; }

size_t pool_size(void) {
  if (chosen_size == 0) {
    chosen_size = usable_cpus();
  }
  return chosen_size;
}

size_t pool_sharers(void) {
  const size_t busy =
      own_number > 0 ? SMALLER(current.workers, current.jobs.count - current.done) : 1;
  return background.job != NULL ? SMALLER(busy + 1, threads) : busy;
}

cpu_set_t pool_cpus(bool is_timed) {
  if (own_number == 0) {
    return allowed_cpus();
  }
  if (!is_timed) {
    return all_cpus;
  }
  cpu_set_t own = {0};
  size_t to_pass = (own_number - 1) % (size_t)CPU_COUNT(&all_cpus);
  for (size_t cpu = 0; CPU_COUNT(&own) == 0; cpu++) {
    if (CPU_ISSET(cpu, &all_cpus) && to_pass-- == 0) {
      CPU_SET(cpu, &own);
    }
  }
  return own;
}

void pool_pause(void) {
  if (threads > 0) {
    pthread_mutex_unlock(&turn);
  }
}

void pool_resume(void) {
  if (threads > 0) {
    pthread_mutex_lock(&turn);
  }
}

static void show_progress(const Jobs *jobs, size_t done) {
  progress_step(done, jobs->shows_progress ? jobs->count : 0);
}

static void do_next_job(void) {
  current.jobs.job(current.jobs.context, current.started++);
  show_progress(&current.jobs, ++current.done);
  if (current.done == current.jobs.count) {
    pthread_cond_broadcast(&changed);
  }
}

_Noreturn static void *work(void *number) {
  pthread_mutex_lock(&turn);
  own_number = *(const size_t *)number;
  for (;;) {
    if (background.job != NULL && own_number == pool_size()) {
      background.job(background.context, 0);
      background.job = NULL;
      pthread_cond_broadcast(&changed);
    } else if (own_number <= current.workers && current.started < current.jobs.count) {
      do_next_job();
    } else {
      pthread_cond_wait(&changed, &turn);
    }
  }
}

static void add_threads(size_t wanted) {
  if (threads == 0) {
    pthread_mutex_lock(&turn);
  }
  all_cpus = allowed_cpus();
  while (threads < wanted) {
    size_t *const number = require_memory(malloc(sizeof *number));
    *number = ++threads;
    pthread_t thread;
    errno = pthread_create(&thread, NULL, work, number);
    if (errno != 0) {
      fail_errno("cannot start %zu workers; --jobs chooses fewer", threads);
    }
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
  add_threads(workers);
  current.jobs = jobs;
  current.workers = workers;
  current.started = current.done = 0;
  pthread_cond_broadcast(&changed);
  while (current.done < jobs.count) {
    pthread_cond_wait(&changed, &turn);
  }
}

void pool_start_background(Job *job, void *context) {
  if (own_number > 0 || pool_size() == 1) {
    job(context, 0);
    return;
  }
  pool_await_background();
  add_threads(pool_size());
  background.job = job;
  background.context = context;
  pthread_cond_broadcast(&changed);
}

void pool_await_background(void) {
  while (background.job != NULL) {
    pthread_cond_wait(&changed, &turn);
  }
}
