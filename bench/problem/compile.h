// Building a C or C++ source as a judge would.
#ifndef HEADROOM_COMPILE_H
#define HEADROOM_COMPILE_H

#include "base/words.h"

#define JUDGE_FLAGS "-O2 -static"

typedef struct Toolchain {
  const char *compiler; // NULL for cc or c++
  const char *flags;    // separated by blanks; NULL for JUDGE_FLAGS
} Toolchain;

typedef struct Build {
  const char *command; // the compiler and its flags, to show
  const char *program;
  const char *error; // the compiler's message, or NULL if it succeeded
} Build;

// By the name's extension.
bool is_source(const char *path);

// Exits if the toolchain is at fault and not the source.
Build compile(const char *path, Toolchain toolchain);

#endif
