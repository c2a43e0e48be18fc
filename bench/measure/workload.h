// Work for a kernel or a reader alone: inputs in rotation, so that no branch predictor learns them.
#ifndef HEADROOM_TIMED_WORKLOAD_H
#define HEADROOM_TIMED_WORKLOAD_H

#include "measure/sampler.h"

// A run lasts about this long, if its runner cannot choose the passes.
static const double WORKLOAD_MS = 3;

// Short work is repeated. `once_ms` is the time of one cold call.
const Case *timed_workload(const Task *task, const Program *part, const char *shape,
                           uint32_t length, double once_ms);

// The same for one of several parts, each of which has made one call on the first seed. Those whose
// times are at all close get the same inputs.
const Case *workload_among(const Cell *own, Cells rivals);

// For a task of kernels. The first has its small inputs in one rotation, which shows most faults at
// once; it is empty if there are none. The second is a TestChoice: that, the given tests, and each
// shape in rotation at full size.
Cases small_kernel_checks(const Task *task);
Cases kernel_tests(const Task *task, const Program *program);

// A sentence, on the largest N at which these workloads have too few values; or none.
Words describe_short_rotations(Cases workloads);

#endif
