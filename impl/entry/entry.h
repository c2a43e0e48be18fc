// A contest entry: reads a well-formed input, runs one kernel and writes its answer.
#ifndef HEADROOM_ENTRY_H
#define HEADROOM_ENTRY_H

#include "kernel.h"
#include "read/scan.h"

typedef struct Entry {
  Kernel *kernel;
  Scan *scan; // NULL for the portable byte loop
  Range lengths;
  Range parameters; // zeroed where the header has none
  Range values;
  const char *files[2][2]; // input and output, the first pair found; none for standard streams
} Entry;

// Returns the exit status.
int entry_run(const Entry *entry);

#endif
