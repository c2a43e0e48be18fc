// The time limits that pass one set of solutions and fail another, with a margin on each side.
#ifndef HEADROOM_SEPARATION_H
#define HEADROOM_SEPARATION_H

#include "measure/safe_limits.h"
#include "measure/score_steps.h"

typedef enum SolutionRole {
  ROLE_AS_FILED, // it should get the verdict that its problem expects
  ROLE_SCORED,   // nothing is expected of it, so only its score is of interest
  ROLE_ACCEPT,   // these two are for a solution that an option names
  ROLE_REJECT,
} SolutionRole;

typedef struct Solution {
  const Program *program; // with the expectation of its role, once it has been run
  SolutionRole role;
  Cases tests;
  Cells results;     // with no time limit but the stop
  SafeLimits limits; // for it alone
  const Cell *shown; // the run that bounds the limit, or else the slowest
  ScoreSteps scores; // none unless the task is scored, and it need not pass every test
} Solution;

typedef LIST_OF(Solution) Solutions;

typedef struct Separation {
  const Task *task;
  Solutions solutions;
  Words unchecked; // a sentence on each solution that might bound the limit, but cannot run here
  Words unscored;  // the same, on each that would only have shown its score
  Margins margins;
  Rules rules;
  SafeLimits limits;
  uint32_t opening_length; // without a safe limit: the length from which there is one, or 0
  bool opening_extrapolated;
} Separation;

// It has its task, its solutions, its margins and its rules. At least one solution must pass.
void separate(Separation *separation);
ExitCode separation_code(const Separation *separation);

void print_separation(const Separation *separation);
json_t *separation_json(const Separation *separation);

// Of many problems: a row for each, and then the errors of those that have none.
typedef LIST_OF(Separation) Separations;
void print_separations(Separations all, Words errors);

#endif
