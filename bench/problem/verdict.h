// Verdicts, and those that a solution's author expects. measure/record.h says when each is given.
#ifndef HEADROOM_VERDICT_H
#define HEADROOM_VERDICT_H

#include "base/base.h"

// From best to worst.
typedef enum Verdict {
  VERDICT_AC,
  VERDICT_BORDERLINE,
  VERDICT_TLE,
  VERDICT_MLE, // a judge ends a program the moment that it passes the memory limit
  VERDICT_WA,
  VERDICT_RE,
  VERDICT_CE,
} Verdict;

const char *verdict_name(Verdict verdict);

typedef enum Verdicts {
  SOME_AC = 1 << VERDICT_AC,
  SOME_TLE = 1 << VERDICT_TLE,
  SOME_MLE = 1 << VERDICT_MLE,
  SOME_WA = 1 << VERDICT_WA,
  SOME_RE = 1 << VERDICT_RE,
  SOME_FAILURE = SOME_TLE | SOME_MLE | SOME_WA | SOME_RE,
} Verdicts;

// Zeroed where nothing is said. The solution may then be slow or large, but not wrong.
typedef struct Expectation {
  const char *name;   // "AC", "TLE or AC"
  uint32_t permitted; // on any test
  uint32_t required;  // one of them on some test, unless this is 0
} Expectation;

// A test that passes is always permitted.
bool permits(Expectation expected, Verdict verdict);
bool must_pass(Expectation expected);
bool is_meant_to_fail(Expectation expected);
bool may_be_wrong(Expectation expected);

#endif
