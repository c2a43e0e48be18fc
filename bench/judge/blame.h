// Where a solution's time or memory goes, found from outside the program.
//
// The same numbers are fed to it plain, and padded to several times the bytes. The algorithm's work
// is unchanged, so the difference is the price of fetching bytes. For the price of converting them,
// the most alike of our own readers stands in.
#ifndef HEADROOM_BLAME_H
#define HEADROOM_BLAME_H

#include "measure/growth.h"
#include "measure/judgement.h"

typedef enum Cause {
  CAUSE_UNCLEAR,
  CAUSE_READING,
  CAUSE_ALGORITHM,
  CAUSE_START_UP,
  CAUSE_WAITING
} Cause;

typedef struct Blame {
  Cause cause;
  const char *evidence;
} Blame;

// "reading", "algorithm", "start-up", "waiting" or "unclear".
const char *cause_name(Cause cause);

// For a result over a limit, on a test that has a shape, and the growth measured on that shape.
Blame find_blame(const Solution *solution, const Result *result, const Growth *growth, Rules rules);

#endif
