// The loader of the problems that are compiled in.
#ifndef HEADROOM_BUILTIN_H
#define HEADROOM_BUILTIN_H

#include "load/language/submission.h"

#define BUILTIN_LIMITS ((Limits){.cpu_ms = 50, .memory_kib = 8192})

#define CPU_LACKS_IT "this CPU cannot run it"

Words builtin_names(void);

// Each gets the toolchain and the error. Both may be NULL where only their outlines are wanted.
Tasks builtin_tasks(Toolchain *toolchain, Error *error);

typedef LIST_OF(Program *) SolverPairs;

// From its implementations and readers, gives a task the programs and the parts that the solver and
// the probe in `bin` run. Returns the programs, for a caller that may change them.
SolverPairs add_solver_programs(Task *task, const char *bin);

// One of the parts beside headroom, as headroom-micro runs it.
const Program *with_google_benchmark(const Program *part);

// One of those solvers, with these options in front of its input.
Program *solver_program(const char *name, const char *solver, Words options);

#endif
