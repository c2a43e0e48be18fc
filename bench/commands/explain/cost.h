// Why one program takes too much time or memory, with nothing to compare it with.
#ifndef HEADROOM_COST_H
#define HEADROOM_COST_H

#include "measure/growth.h"

typedef struct Blame {
  // "reading", "writing", "algorithm", "start-up", "interpreter", "constant", "waiting" or
  // "unclear"
  const char *cause;
  const char *evidence;
  const char *file; // that holds the line which the evidence names, or NULL
} Blame;

// For a result over a limit, and the growth on its shape, which may have no lengths. Zeroed if
// there is then no evidence.
Blame explain_cost(const Cell *result, const Growth *growth);

// The part of the cost, above the fixed one, that reading takes; or NAN. It needs no samples.
double share_of_reading(const Cell *result, const Growth *growth);

static const double READING_SHARE = 0.5; // from here up, reading is to blame

#endif
