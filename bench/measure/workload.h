// Work for a kernel or a reader alone that is long enough to time.
#ifndef HEADROOM_TIMED_WORKLOAD_H
#define HEADROOM_TIMED_WORKLOAD_H

#include "measure/sampler.h"

// A run lasts about this long.
static const double WORKLOAD_MS = 3;

// Short work is repeated, over inputs in rotation so that no predictor learns them. `once_ms` is
// the time of one cold run.
const Case *timed_workload(const Task *task, const Program *part, const char *shape,
                           uint32_t length, double once_ms);

#endif
