// The gate's checks, a file each. They fill in a row's figures on one shape, and add its findings.
#ifndef HEADROOM_CHECKS_H
#define HEADROOM_CHECKS_H

#include "gate/match.h"

typedef void RowCheck(const Match *match, Row *row, Figures *figures);

// This comes first: it decides what the others can measure.
RowCheck check_answers;

RowCheck check_counts;
RowCheck check_memory;
RowCheck check_time;

// A problem's default pair in the working tree, on its worst shapes.
typedef struct Standing {
  const char *problem;
  double cpu_ms;
  uint64_t peak_kib;
} Standing;

// Holds the default pair to the limits. Adds a row to the match only if it fails.
Standing check_limits(Match *match, const ListedProblem *problem);

#endif
