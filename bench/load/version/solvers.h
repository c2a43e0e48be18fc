// Inside this layer: versions of headroom's own solvers.
#ifndef HEADROOM_SOLVERS_H
#define HEADROOM_SOLVERS_H

#include "load/version/version.h"

// The only one that this headroom speaks. programs/runner/builtin/probe.c describes it.
enum { PROBE_PROTOCOL = 2 };

// Where a version may have the probe's source, from its top; and whether this one has it.
Words probe_folders(void);
bool has_probe(const char *source);

// A project's `load`. The project's options choose the toolchain, and otherwise CC and CFLAGS do.
Tasks load_solvers(const Project *project, const char *source, const Toolchain *toolchain,
                   const char *title);

// Gives the folder of the build, which must not be written to; or NULL.
const char *build_solvers(const Project *project, const char *source, const Toolchain *toolchain,
                          const char *title);

// It is an error, which names the version by `title`, unless the listing is of PROBE_PROTOCOL.
bool check_protocol(const char *listing, const char *title, Error *error);

// The tasks of the programs in `bin`, known only by what their probe listed, natively and under
// valgrind.
Tasks listed_tasks(const char *bin, const char *listing, const char *under_valgrind, Error *error);

#endif
