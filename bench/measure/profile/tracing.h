// Running a program again, under headroom-trace.
#ifndef HEADROOM_TRACING_H
#define HEADROOM_TRACING_H

#include "measure/sampler.h"

// What a cell takes on this machine, whatever the judge's speed.
static inline double native_ms(const Cell *timed) { return cell_ms(timed) / timed->rules.slowdown; }

typedef struct Tracing {
  const char *path;   // for the tracer's file
  uint32_t period_us; // or 0 to count system calls
  double stop_ms;
} Tracing;

// What the tracer wrote, or else NULL and a clause in `failure`.
const char *run_traced(const Cell *timed, Tracing tracing, const char **failure);

// Another program, on the cell's slowest pass. The answer was checked when the cell was timed.
Trial run_in_place_of(const Cell *timed, const Program *program, Rules rules);

#endif
