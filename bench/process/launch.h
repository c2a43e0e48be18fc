// What the runner and headroom-launch say to each other.
//
//   headroom-launch CPU_US WALL_US MEMORY_KIB STACK_KIB OUTPUT_KIB PROGRAM [ARGUMENT...]
//
// runs PROGRAM and writes the numbers of a LaunchReport, in order, to descriptor 3.
#ifndef HEADROOM_LAUNCH_H
#define HEADROOM_LAUNCH_H

#include <sched.h>

// Each limit is 0 for none.
typedef enum LaunchLimit {
  LAUNCH_CPU_US,
  LAUNCH_WALL_US,
  LAUNCH_MEMORY_KIB,
  LAUNCH_STACK_KIB,
  LAUNCH_OUTPUT_KIB,
  LAUNCH_LIMITS,
} LaunchLimit;

typedef enum LaunchReport {
  REPORT_START_ERROR,
  REPORT_STOP,
  REPORT_SIGNAL,
  REPORT_STATUS,
  REPORT_CPU_US,
  REPORT_WALL_US,
  REPORT_PEAK_KIB,
  REPORT_FIELDS,
} LaunchReport;

// Why a program was stopped, if it was.
typedef enum Stop { STOP_NONE, STOP_CPU, STOP_WALL, STOP_MEMORY, STOP_OUTPUT } Stop;

enum { LAUNCH_REPORT_FD = 3 };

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
