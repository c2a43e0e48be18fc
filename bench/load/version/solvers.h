// Inside this layer: versions of headroom's own solvers.
#ifndef HEADROOM_SOLVERS_H
#define HEADROOM_SOLVERS_H

#include "load/version/version.h"

// A project's `load`. The project's options choose the toolchain, and otherwise CC and CFLAGS do.
Tasks load_solvers(const Project *project, const char *source, const Toolchain *toolchain,
                   const char *title);

// Gives the folder of the build, which must not be written to; or NULL.
const char *build_solvers(const Project *project, const char *source, const Toolchain *toolchain,
                          const char *title);

// The tasks of the programs in `bin`, known only by what their probe listed, natively and under
// valgrind. So it serves any commit. None if the probe is too old to drive.
Tasks listed_tasks(const char *bin, const char *listing, const char *under_valgrind, Error *error);

#endif
