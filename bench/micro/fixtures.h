// The inputs of the microbenchmarks, made at first use and shared by the benchmarks that need them.
#ifndef HEADROOM_FIXTURES_H
#define HEADROOM_FIXTURES_H

#include "micro/catalogue.h"

typedef struct Specimen {
  Instance instance;
  int64_t answer;    // for kernels
  int fd;            // for readers: the instance as a file
  uint64_t checksum; // of its values
  uint64_t bytes;
} Specimen;

typedef struct Fixture {
  const Problem *problem;
  LIST_OF(Specimen) specimens; // between them, too many values for a branch predictor to learn
} Fixture;

const Fixture *fixture_for(const Micro *micro);

#endif
