// Our own solvers: an implementation with a reader.
#ifndef HEADROOM_PAIRS_H
#define HEADROOM_PAIRS_H

#include "kit.h"
#include "process/process.h"
#include "read/readers.h"

typedef struct Pair {
  const Kit *kit;
  const Impl *impl;
  const Reader *reader;
} Pair;

typedef LIST_OF(Pair) Pairs;

// Every pair, implementation by implementation, whether or not this CPU runs it.
Pairs pairs_of(const Kit *kit);
Pair default_pair(const Kit *kit);
bool pair_available(Pair pair);

// "stream+buffered"
const char *pair_name(Pair pair);

// The solver, printing its answer for the file at `path`.
Command pair_command(Pair pair, const char *path);

#endif
