// The work that is measured.
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "programs/probe/probe.h"
#include "programs/probe/workload.h"

typedef struct Job {
  Kernel *kernel; // with an instance; or else a reader's scan, with a file
  Instance instance;
  Scan *scan;
  int file;
  int64_t answer;
} Job;

static Job prepare(const Request *request, const char *path) {
  Job job = {0};
  if (request->is_kernel) {
    job.instance = sample_load(request->problem, path);
    job.kernel = lookup_kernel(request->problem, request->name, job.instance.header.length);
    return job;
  }
  job.scan = lookup_scan(request->name);
  job.file = open(path, O_RDONLY);
  if (job.file < 0) {
    refuse(path, "cannot open it");
  }
  uint64_t checksum = 0;
  const bool accepted = read_alone(request->problem, job.scan, job.file, &checksum);
  job.answer = accepted ? (int64_t)(checksum >> 1) : -1;
  return job;
}

void probe_measured(const Request *request, Job *jobs);

void probe_measured(const Request *request, Job *jobs) {
  for (uint64_t step = 0; step < request->passes * request->file_count; step++) {
    Job *const job = &jobs[step % request->file_count];
    if (job->kernel != NULL) {
      job->answer = instance_run(&job->instance, job->kernel).answer;
    } else {
      read_alone(request->problem, job->scan, job->file, NULL);
    }
  }
  for (uint64_t left = request->spins; left > 0; left--) {
    __asm__ volatile("");
  }
}

// The thread's clock: the process's moves only at each tick while a CPU timer is armed.
static uint64_t cpu_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

// True in the child, whose output goes nowhere. The parent goes on when the child has ended.
static bool fork_idle_child(void) {
  const int nowhere = open("/dev/null", O_WRONLY);
  const pid_t child = fork();
  if (child == 0) {
    dup2(nowhere, STDOUT_FILENO);
  } else if (child < 0 || waitpid(child, NULL, 0) != child) {
    refuse("--idle-child", strerror(errno));
  }
  return child == 0;
}

void measure(const Request *request) {
  static Job jobs[MAX_FILES];
  allocate_as_a_new_process();
  for (size_t i = 0; i < request->file_count; i++) {
    jobs[i] = prepare(request, request->paths[i]);
  }
  Request work = *request;
  work.passes = request->idle_child && fork_idle_child() ? 0 : request->passes;
  // Through a volatile pointer, so that the compiler can neither inline nor rename it.
  void (*volatile const measured)(const Request *, Job *) = probe_measured;
  const uint64_t started = cpu_ns();
  measured(&work, jobs);
  uint64_t spent = cpu_ns() - started;
  for (const uint64_t stalled = spent + spent * request->stall_percent / 100; spent < stalled;) {
    spent = cpu_ns() - started;
  }
  for (size_t i = 0; i < request->file_count; i++) {
    printf("answer %" PRId64 "\n", jobs[i].answer);
  }
  printf("cpu_ns %" PRIu64 "\n", spent);
}
