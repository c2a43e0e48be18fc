// Why a solution got its verdict: everything that `judge` finds out after the tests.
#ifndef HEADROOM_DIAGNOSIS_H
#define HEADROOM_DIAGNOSIS_H

#include "judge/blame.h"
#include "judge/ladder.h"
#include "judge/shrink.h"

typedef struct Overrun {
  Growth growth;           // without lengths if the test has no shape
  uint32_t largest_length; // that fits the limit, or 0
  Blame blame;
  Remedy remedy;
} Overrun;

// Each part is zeroed where it does not apply.
typedef struct Diagnosis {
  const char *reads; // "standard input" or "the contest's file"
  const char *writes;
  Ladder ladder;   // AC and BORDERLINE
  Overrun overrun; // TLE and MLE
  Failure failure; // WA and RE, and a TLE or MLE on a small generated test
  Words hints;
} Diagnosis;

Diagnosis diagnose(const Solution *solution, const Suite *suite, const Judgement *judgement,
                   Rules rules, double shrink_seconds);

#endif
