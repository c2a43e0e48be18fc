// One measured run of a whole program: user + system CPU time, its own peak resident memory, and
// points at which to stop it.
#ifndef HEADROOM_RUNNER_H
#define HEADROOM_RUNNER_H

#include "process/launch.h"
#include "process/process.h"

// Each is 0 for none, except that the wall deadline is then a minute. Time and memory are looked at
// every 10 ms.
typedef struct RunLimits {
  double cpu_ms;
  double wall_ms;
  uint64_t memory_kib;
  uint64_t stack_kib;
  uint64_t output_kib; // for each file that it writes, stdout and stderr too
} RunLimits;

typedef struct Run {
  Completion completion; // of the program, not of the launcher
  Stop stop;
  double cpu_ms; // of the program and all its children
  double wall_ms;
  uint64_t peak_kib; // 0 if the kernel would not say
} Run;

// The command's first word must be a path. Nothing that the program starts outlives the call.
Run run_measured(const Command *command, RunLimits limits);

#endif
