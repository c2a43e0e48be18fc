// Which benchmarks headroom-micro holds, and their inputs.
#ifndef HEADROOM_CATALOGUE_H
#define HEADROOM_CATALOGUE_H

#include "programs/runner/builtin/builtin.h"
#include "read/readers.h"
#include "report/results/results.h"

typedef struct Specimen {
  Instance instance; // for kernels
  int fd;            // for readers: the instance as a file
  uint64_t bytes;
  uint64_t answer; // the reference kernel's, or the checksum of the values
} Specimen;

// What a group of benchmarks runs on. Those that share one are the ones to compare.
typedef struct Fixture {
  const Kit *kit; // NULL for numbers that belong to no problem
  uint32_t length;
  uint32_t digits; // of those; 0 for every length mixed
  bool as_files;
  const Problem *problem;      // these two are made at first use
  LIST_OF(Specimen) specimens; // between them, too many values for a branch predictor to learn
} Fixture;

typedef struct Micro {
  const char *name; // such as "kernel/PROBLEM/IMPL/2000" or "digits/READER/9"
  Fixture *fixture;
  bool available;
  const Impl *impl;     // NULL for readers
  bool repeats;         // one input, and not all in rotation
  const Reader *reader; // NULL for kernels, and for the floor that reads without parsing
  Rotation rotation;    // made at first use, and carried on from sample to sample
} Micro;

typedef LIST_OF(Micro) Micros;

// Those of one fixture stand together. It includes what this CPU cannot run.
Micros micro_catalogue(void);

// Gives it its rotation, with the answers that it must give.
void micro_make_rotation(Micro *micro);

#endif
