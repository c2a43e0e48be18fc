// The command line of a solver.
#ifndef HEADROOM_ARGUMENTS_H
#define HEADROOM_ARGUMENTS_H

#include "problem.h"
#include "read/readers.h"

enum { EXIT_REFUSED = 2 };

typedef struct Arguments {
  const Impl *impl; // NULL for the default, which depends on the input
  const Reader *reader;
  const char *path; // NULL for a contest entry
} Arguments;

// Exits after --help and --version, and on bad usage.
Arguments parse_arguments(const Problem *problem, int argc, char **argv);

#endif
