// Making a failing input as small as it will go, within the statement's bounds and promises.
#ifndef HEADROOM_SHRINK_H
#define HEADROOM_SHRINK_H

#include "measure/judgement.h"

typedef struct Failure {
  Case input;
  Trial trial;
  bool minimal; // no step makes it smaller; otherwise time ran out first
} Failure;

// Every step keeps the result's verdict, which is WA or RE.
Failure shrink(const Solution *solution, const Result *result, Rules rules, double seconds);

#endif
