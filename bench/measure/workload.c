#include "measure/workload.h"

#include <math.h>

#include "model/probe.h"

static const double MOST_SEEDS = 16;
static const double MOST_VALUES = 1 << 16;

const Case *timed_workload(const Task *task, const Program *part, const char *shape,
                           uint32_t length, double once_ms) {
  const double room = fmin(MOST_SEEDS, ceil(MOST_VALUES / fmax(length, 1)));
  const uint32_t seeds = (uint32_t)fmin(ceil(WORKLOAD_MS / once_ms), room);
  const Case *const once = workload_for(task, part, shape, length, seeds, 1);
  const double pass_ms =
      once_ms < WORKLOAD_MS
          ? sampled(cell_on(task, part, once, plain_rules(task->outline.limits, 0)))->last.ms
          : WORKLOAD_MS;
  return workload_for(task, part, shape, length, seeds, (uint64_t)ceil(WORKLOAD_MS / pass_ms));
}
