// One version's solvers and probe, built in the scratch folder.
#ifndef HEADROOM_BUILD_H
#define HEADROOM_BUILD_H

#include "gate/listing.h"

typedef struct Build {
  // Set by the caller.
  const char *title; // for messages: "the working tree"
  const char *source;
  const char *remedy; // if it cannot be built or driven

  const char *folder;
  Listing listing;
  Listing under_valgrind; // where some of the CPU is hidden
  Words handicap;         // the self-test's options for the probe
} Build;

// Side by side, with one toolchain: the one that CC and CFLAGS choose.
void build_all(Build *builds, size_t count);

const char *build_program(const Build *build, const char *name);
const char *build_probe(const Build *build);

#endif
