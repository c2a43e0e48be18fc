// Samples of an executable, which the tracer takes.
#ifndef HEADROOM_NATIVE_H
#define HEADROOM_NATIVE_H

#include "measure/profile/profile.h"

// Runs `alone`, which is `timed` without any interactor, for about `seconds`. The first `stop_ms`
// of each run are sampled. Gives the slices of all the runs, and counts them in `profile`.
Slices sample_executable(const Cell *timed, const Cell *alone, double stop_ms, double seconds,
                         Profile *profile);

// What one page fault costs here; or in this program, whose pages may be huge ones.
double page_fault_ms(const Cell *timed, double share_in_calls);

#endif
