// A program's instructions less its reading and writing, which would hide a change in its library.
#ifndef HEADROOM_WORK_H
#define HEADROOM_WORK_H

#include "measure/counting.h"
#include "measure/profile/profile.h"

typedef struct LineWork {
  const Site *site;
  uint64_t instructions; // with those of the standard library that it calls
} LineWork;

typedef LIST_OF(LineWork) LineWorks;

typedef struct Work {
  uint64_t instructions;
  uint64_t outside_main_file;
  uint64_t input_and_output;
  LineWorks lines; // their sites have no text
} Work;

// Of a job that has listed its addresses, on a program that has lines.
Work work_of(const CountJob *job);

#endif
