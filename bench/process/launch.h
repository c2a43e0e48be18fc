// Running one program under limits, through headroom-launch, and learning what it cost.
#ifndef HEADROOM_LAUNCH_H
#define HEADROOM_LAUNCH_H

#include <sched.h>

#include "process/process.h"

// Each is 0 for none, except that the wall deadline is then a minute. Time and memory are looked at
// every 10 ms.
typedef struct RunLimits {
  double cpu_ms;
  double wall_ms;
  double asleep_ms;
  uint64_t memory_kib;
  uint64_t stack_kib;
  uint64_t output_kib;  // for each file that it writes, and for stdout
  uint64_t judged_kib;  // it may pass this much memory, and the run tells when it did
  bool any_cpu;         // it is not timed, so it need not stay on one CPU
  bool traces_children; // none is missed then, however short; but the program can trace none itself
} RunLimits;

static const double USUAL_WALL_MS = 60000;

// Why a program was stopped, if it was.
typedef enum Stop {
  STOP_NONE,
  STOP_CPU,
  STOP_WALL,
  STOP_MEMORY,
  STOP_OUTPUT,
  STOP_SIGNAL, // it was suspended, as by SIGSTOP
} Stop;

// Of the program and all its children. The kernel divides CPU time between user and system by its
// clock ticks, so for a short run only their sum is exact.
typedef struct Usage {
  double user_ms;
  double system_ms;
  uint64_t page_faults; // minor and major
} Usage;

typedef struct Run {
  Completion completion;
  Stop stop;
  Usage usage;
  double wall_ms;
  double asleep_ms;  // of that, neither running nor waiting for a CPU
  uint64_t peak_kib; // of resident memory, in all its processes; 0 if the kernel would not say
  double within_memory_ms;  // its CPU time when it was last seen within `judged_kib`
  uint64_t short_stack_kib; // the hard limit, if that was too low and the stack may have reached it
  uint64_t mapped_kib; // at its exit, the resident pages of files: mostly its code and libraries
} Run;

// The command's first word must be a path. Nothing that the program starts outlives its run.
// Of a long standard error, the middle is lost. A failure that is the machine's fault exits.
// In a job of the pool, other jobs go on while it waits.
Run run_measured(const Command *command, RunLimits limits);

// The steps of that, for runs that must overlap. A launch owns its launcher and its output. Its
// launcher's channel can be read once the run has ended.
typedef struct Launch {
  const char *program;
  uint64_t stack_kib;
  Process launcher;
  Capture capture;
} Launch;

Launch launch_start(const Command *command, RunLimits limits, cpu_set_t cpus);
// The run then ends with STOP_WALL. A launcher that has not yet started it must be told again.
void launch_cancel(const Launch *launch);
Run launch_wait(Launch launch);

// The same program, started with that input and stack and nothing else done, for another tool to
// time. `input` is from sealed_copy, and must stay open.
Words fed_words(Words words, int input, uint64_t stack_kib);

// Children inherit it. Returns the CPUs that were allowed before.
static inline cpu_set_t stay_on_this_cpu(void) {
  cpu_set_t before = {0};
  cpu_set_t only = {0};
  const int cpu = sched_getcpu();
  if (cpu >= 0 && sched_getaffinity(0, sizeof before, &before) == 0) {
    CPU_SET((size_t)cpu, &only);
    sched_setaffinity(0, sizeof only, &only);
  }
  return before;
}

#endif
