// Faults that only show when a kernel is called again. Each would make its time meaningless.
#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "programs/runner/own/own.h"

// malloc's caches and a kernel's own buffers fill in the first few calls. A leak never ends.
enum { LEAKING_CALLS = 10 };
static const double MOST_LEAK_CHECK_NS = 5e8;

// Cold caches can make a first call tens of times as slow, but not this much.
static const double REMEMBERED_FACTOR = 200;
static const double LEAST_TELLING_NS = 10000;
enum { SMALL_INPUT_BYTES = 1 << 16 };

typedef struct HeldMemory {
  int64_t allocated;
  int64_t resident;
} HeldMemory;

int64_t runner_status_kib(const char *label) {
  char text[4096] = "";
  FILE *const stream = fopen("/proc/self/status", "r");
  if (stream != NULL) {
    text[fread(text, 1, sizeof text - 1, stream)] = '\0';
    fclose(stream);
  }
  const char *const line = strstr(text, label);
  return line != NULL ? strtoll(line + strlen(label), NULL, 10) : 0;
}

// A pool of its own that a kernel never empties shows only in the second.
static HeldMemory held_memory(void) {
  const int64_t resident = 1024 * runner_status_kib("RssAnon:");
  const struct mallinfo2 heap = mallinfo2();
  return (HeldMemory){.allocated = (int64_t)(heap.uordblks + heap.hblkhd), .resident = resident};
}

static void report_leak(int64_t bytes) {
  static const char *const units[] = {"bytes", "KiB", "MiB"};
  size_t unit = 0;
  for (; unit < 2 && bytes >= 10000; unit++) {
    bytes /= 1024;
  }
  char text[128];
  snprintf(text, sizeof text, "leaks memory: after each call it holds about %" PRId64 " %s more",
           bytes, units[unit]);
  runner_fault("leak", text);
}

void runner_check_for_leak(Rotation *rotation) {
  // Another allocator, such as a sanitizer's, may hold back what was freed.
  if (mallinfo2().arena == 0) {
    return;
  }
  const double deadline_ns = runner_clock_ns(CLOCK_THREAD_CPUTIME_ID) + MOST_LEAK_CHECK_NS;
  HeldMemory before = held_memory();
  int64_t growth = 0;
  for (size_t calls = 0;
       calls < LEAKING_CALLS && runner_clock_ns(CLOCK_THREAD_CPUTIME_ID) < deadline_ns; calls++) {
    rotation->next = 0;
    runner_call(rotation, 1);
    const HeldMemory after = held_memory();
    growth = after.allocated > before.allocated ? after.allocated - before.allocated
                                                : after.resident - before.resident;
    if (growth <= 0) {
      return;
    }
    before = after;
  }
  report_leak(growth);
}

// Each is loaded at the same address as the last.
static uint64_t answer_alone(char *const *path) {
  const KernelInputs inputs = runner_load_inputs(path, 1);
  const uint64_t answer = runner_call_kernel(inputs.items);
  runner_unload_inputs(inputs);
  return answer;
}

void runner_check_for_state(const Rotation *rotation, Timing timing, char *const *paths) {
  const double later_ns = timing.ns / (double)timing.calls;
  if (rotation->least_first_ns > LEAST_TELLING_NS &&
      rotation->least_first_ns > REMEMBERED_FACTOR * later_ns) {
    runner_fault("state", "it is hundreds of times as fast on an input that it has seen before");
  }
  const HeadroomInput *const inputs = rotation->inputs;
  if (rotation->count > 1 && inputs[0].size + inputs[1].size < SMALL_INPUT_BYTES &&
      (answer_alone(&paths[0]) != rotation->answers[0] ||
       answer_alone(&paths[1]) != rotation->answers[1])) {
    runner_fault("state", "its answer changed when its input lay at another address");
  }
}
