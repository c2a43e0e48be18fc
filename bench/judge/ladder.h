// Our own pairs beside somebody's solution, measured now and on the same machine.
#ifndef HEADROOM_LADDER_H
#define HEADROOM_LADDER_H

#include "measure/judgement.h"

typedef struct Rung {
  Solution solution;
  Result result;
} Rung;

typedef LIST_OF(Rung) Ladder;

// The solution among every implementation with the default reader, and the reference with the
// plainest, in alternating runs on one test. The fastest comes first.
Ladder measure_ladder(const Solution *solution, const Result *result, Rules rules);

typedef struct Remedy {
  Pair pair; // without an `impl` if none passes
  double cpu_ms;
  uint64_t peak_kib;
} Remedy;

// The first implementation, with its plainest reader, that passes `failed` and every max-size test.
Remedy simplest_passing(const Suite *suite, const Test *failed, Rules rules);

#endif
