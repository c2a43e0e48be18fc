// Building versions of headroom's own solvers: the working tree, or a commit.
#ifndef HEADROOM_BUILD_H
#define HEADROOM_BUILD_H

#include "problem/probed.h"

// Side by side, with one toolchain: the one that CC and CFLAGS choose. Their tasks get these
// limits.
void build_all(Build *const *builds, size_t count, Limits limits);

#endif
