// The parts of headroom-probe.
#ifndef HEADROOM_PROBE_PROBE_H
#define HEADROOM_PROBE_PROBE_H

#include "kit.h"
#include "read/scan.h"

// Exits with status 2.
_Noreturn void refuse(const char *name, const char *reason);

// Its arguments, as rows of the tables. Each refuses what it cannot find or run. "-" is the
// reference for inputs of this length, or the careful reader alone, which has no scan.
uint64_t lookup_number(const char *text);
const Kit *lookup_kit(const char *name);
Kernel *lookup_kernel(const Problem *problem, const char *name, uint32_t length);
Scan *lookup_scan(const char *name);

// Writes one input twice: as text to STEM.in, and to STEM.raw as 32-bit words: the length, the
// parameter and the values. So a kernel can be fed without trusting, or waiting for, any reader.
void sample_write(const Kit *kit, const Instance *instance, const char *stem);

// Raw if the path ends in ".raw", and text otherwise.
Instance sample_load(const Problem *problem, const char *path);

enum { MAX_FILES = 256 };

typedef struct Request {
  const Problem *problem;
  bool is_kernel; // or else a reader
  const char *name;
  uint64_t passes;
  char *const *paths;
  size_t file_count;
  bool idle_child;
  // Slowdowns of known size, with which the gate tests itself.
  uint64_t spins;         // turns of an empty loop, which valgrind counts
  uint64_t stall_percent; // more CPU time, which it does not see
} Request;

// Runs one kernel or one reader over the files, and prints its answers and its CPU time.
void measure(const Request *request);

#endif
