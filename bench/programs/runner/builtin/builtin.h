// The kernel runner's parts for the built-in kernels and readers. Two programs are made of them:
// headroom-micro, with Google Benchmark, and headroom-probe, with only libc.
#ifndef HEADROOM_RUNNER_BUILTIN_H
#define HEADROOM_RUNNER_BUILTIN_H

#include "kit.h"
#include "programs/runner/runner.h"
#include "read/scan.h"

// Arguments, as rows of the tables. Each refuses what it cannot find or run. "-" is the reference
// for inputs of this length, or the careful reader alone, which has no scan.
const Kit *lookup_kit(const char *name);
Kernel *lookup_kernel(const Problem *problem, const char *name, uint32_t length);
Scan *lookup_scan(const char *name);

// Writes one input twice: as text to STEM.in, and to STEM.raw as 32-bit words: the length, the
// parameter and the values. So a kernel can be fed without trusting, or waiting for, any reader.
void sample_write(const Kit *kit, const Instance *instance, const char *stem);
// Raw if the path ends in ".raw", and text otherwise.
Instance sample_load(const Problem *problem, const char *path);

// One input of a rotation: a kernel with an instance, or a reader with a file.
typedef struct PartInput {
  Kernel *kernel;
  Instance instance;
  const Problem *problem;
  Scan *scan;
  int file;
  uint64_t checksum; // of the values that the reader gave
} PartInput;

// To hash a reader's values takes longer than to read them, so this does it once, off the clock.
PartInput reader_input(const Problem *problem, Scan *scan, int file);
// Each is a `call` of a rotation. The answer of a reader is its checksum, and the floor has none.
uint64_t call_kernel(const void *input);
uint64_t call_reader(const void *input);
uint64_t call_floor(const void *input);
// What a reader's answer should be.
uint64_t checksum_of(const Instance *instance);

// Answers "[OPTION] kernel|reader PROBLEM NAME PASSES FILE...". Without a timer, PASSES cannot be
// 0.
void answer_request(char *const *words, MicroTimer *timer);

// Makes malloc map large blocks afresh every time, as it does in a new process, so that a kernel
// run in a loop still pays for its page faults.
void allocate_as_a_new_process(void);

// The opposite, for work that is not timed: what is freed is kept for the next malloc.
void allocate_with_reuse(void);

#endif
