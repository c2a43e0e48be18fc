// Counting what a program does, under valgrind's callgrind.
#ifndef HEADROOM_CALLGRIND_H
#define HEADROOM_CALLGRIND_H

#include "process/process.h"

typedef struct FunctionCount {
  const char *name;
  uint64_t instructions; // its own, without its callees'
} FunctionCount;

typedef struct Counts {
  uint64_t instructions;
  // Only when simulating.
  uint64_t branch_misses;
  uint64_t l1_misses; // of data, in 32 KiB
  uint64_t l2_misses; // in 1 MiB
  LIST_OF(FunctionCount) functions;
} Counts;

// valgrind's version. Exits with the remedy if it does not run.
const char *valgrind_version(void);

// Counts only inside `function`, unless that is NULL. valgrind hides AVX-512, so such paths refuse
// to run.
Command callgrind_command(Words program, const char *function, const char *profile_path,
                          bool simulate);

// False if the profile is missing, malformed, or counts no instructions.
bool callgrind_read(const char *profile_path, Counts *counts);

#endif
