// A problem as data: its input, its implementations and what is worth comparing. Programs, tests,
// benchmarks and the report all walk these tables.
#ifndef HEADROOM_PROBLEM_H
#define HEADROOM_PROBLEM_H

#include "cpu.h"
#include "kernel.h"
#include "read/reading.h"

typedef struct Impl {
  const char *name;
  const char *summary;
  Kernel *kernel;
  CpuLevel needs;
  uint32_t max_length;     // a ceiling below the problem's, or 0
  uint32_t checked_length; // where to check and count one too slow for full size, or 0
} Impl;

// One side of a comparison. With no reader, the kernel alone; with no implementation, the reader.
typedef struct Contender {
  const char *impl;
  const char *reader;
} Contender;

typedef struct Comparison {
  const char *headline; // the title of a comparison that the study exists for, or NULL
  Contender baseline;
  Contender challenger;
  double target;   // the speed-up that the challenger aims for, or 0
  uint32_t length; // 0 for the statement's largest
} Comparison;

typedef struct Problem {
  const char *name;
  const char *summary;
  const char *file_stems[2]; // a contest entry reads STEM.in and writes STEM.out; the first found
  Field length;
  Field parameter; // without a name where the header has none
  Field value;
  // Rules that span several numbers. Each may be NULL, and records a refusal or a note.
  void (*check_header)(Reading *reading, Header header);
  void (*check_outcome)(Reading *reading, Header header, Outcome outcome);

  const Impl *impls; // the ladder, from the obvious solution to the best
  size_t impl_count;
  const char *reference;       // judges the others, and is itself tested against brute force
  const char *large_reference; // takes over past the statement's length, or NULL
  const char *preferred[4];    // the default is the first that can run; the last always can
  const Comparison *comparisons;
  size_t comparison_count;
} Problem;

// NULL for an unknown name.
const Impl *impl_named(const Problem *problem, const char *name);
const Impl *impl_default(const Problem *problem, CpuLevel level, uint32_t length);
const Impl *impl_reference(const Problem *problem, uint32_t length);

static inline bool impl_serves(const Impl *impl, uint32_t length) {
  return impl->max_length == 0 || length <= impl->max_length;
}

// The largest length of the statement at which the implementation's answer is worth waiting for.
static inline uint32_t impl_checked_length(const Problem *problem, const Impl *impl) {
  return impl->checked_length != 0 ? impl->checked_length : problem->length.statement.max;
}

#endif
