// What "ready" means for a contest's problem. `verify` and `bench` both ask this.
#ifndef HEADROOM_OBSTACLES_H
#define HEADROOM_OBSTACLES_H

#include "commands/verify/verify.h"

// What one command learnt of a problem.
typedef struct ProblemFindings {
  const char *name;
  const char *error;                // that stopped it, or NULL
  const Verification *verification; // NULL if it was not run
  const SafeLimits *safe_limits;    // as a study found them; NULL to take them from those runs
  Words later_failures;             // a sentence on each that only a study's later runs showed
  const char *shortcut;             // the option that left something unchecked, or NULL
} ProblemFindings;

// It is ready only if everything was checked, and held.
Readiness readiness_of(ProblemFindings findings);

#endif
