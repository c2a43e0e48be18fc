// Running one kernel or one reader over some files, and printing its answers and its CPU time.
#ifndef HEADROOM_MEASURE_H
#define HEADROOM_MEASURE_H

#include "problem.h"

enum { MAX_FILES = 256 };

typedef struct Request {
  const Problem *problem;
  bool is_kernel; // or else a reader
  const char *name;
  uint64_t passes;
  char *const *paths;
  size_t file_count;
  // Slowdowns of known size, with which the gate tests itself.
  uint64_t spins;         // turns of an empty loop, which valgrind counts
  uint64_t stall_percent; // more CPU time, which it does not see
} Request;

void measure(const Request *request);

#endif
