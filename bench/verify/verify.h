// Checking all a task's own programs: the answers of the built-in ones, and the verdicts of a
// package's.
#ifndef HEADROOM_VERIFY_H
#define HEADROOM_VERIFY_H

#include "measure/suite.h"

// What became of one implementation, over all its readers and cases.
typedef struct Scorecard {
  const char *task;
  const char *impl;
  size_t passed;
  size_t skipped;
  Words failures;
} Scorecard;

typedef LIST_OF(Scorecard) Scorecards;

// Adds one for each implementation: from the tests in `folder` or, for NULL, from the task's own.
// `share` is its part of the time that is left.
void verify_task(Scorecards *cards, const Task *task, const char *folder, double share);

size_t count_failures(Scorecards cards);
void print_scorecards(Scorecards cards);
void print_scorecards_json(Scorecards cards);

typedef struct Verification {
  const Task *task;
  SuiteResults suites;
  size_t tests;
} Verification;

Verification verify_solutions(Task *task, Cases tests);
ExitCode verification_code(const Verification *verification);
void print_verification(const Verification *verification);
void print_verification_json(const Verification *verification);

#endif
