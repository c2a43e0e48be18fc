// The kernel runner's parts for a user's kernel. It is linked into one program with each kernel.
#ifndef HEADROOM_OWN_H
#define HEADROOM_OWN_H

#include "programs/runner/own/headroom.h"
#include "programs/runner/runner.h"

// Inputs that lie side by side, in memory that cannot be written.
typedef struct KernelInputs {
  const HeadroomInput *items;
  void *memory;
  size_t mapped_bytes;
  size_t used_bytes;
} KernelInputs;

// From then on, a write to the newest of them is a fault.
KernelInputs runner_load_inputs(char *const *paths, size_t count);
void runner_unload_inputs(KernelInputs inputs);

// Each is a `call` of a rotation. The second keeps the time from headroom_start to the return.
uint64_t runner_call_kernel(const void *input);
uint64_t runner_call_with_stopwatch(const void *input);
// Its `before_timing`. A kernel that has no set-up loses the stopwatch here.
void runner_stopwatch_reset(Rotation *rotation);
// Less the set-up of those calls.
Timing runner_without_set_up(Timing timing);
// For a profile: during set-up, the thread has another name.
void runner_mark_set_up(void);

// A line of /proc/self/status, by its label; or 0.
int64_t runner_status_kib(const char *label);

// Each ends the program if it finds that fault. The first is for just after the first call, and the
// second for after the timing.
void runner_check_for_leak(Rotation *rotation);
void runner_check_for_state(const Rotation *rotation, Timing timing, char *const *paths);

#endif
