// A program on a whole list of tests, and its verdict beside the one that is expected of it.
#ifndef HEADROOM_SUITE_H
#define HEADROOM_SUITE_H

#include "measure/suite_runs.h"

typedef struct SuiteResult {
  const Program *program;
  Cells results;  // none if it cannot run
  Cases tests;    // that it was given; it may not have reached them all
  Cell *decisive; // the test that gives the verdict: for AC, the slowest
  Verdict verdict;
  bool as_expected;
  bool lacks_tests; // it did not get the verdict that is required, but some tests were left out
  const char *broken_rule; // a clause, if it is not as expected though each verdict is permitted
  const char *fault_of_other_build; // a clause, if that gives its verdict; or NULL
  const char *doubt;                // a clause, if its verdict cannot be confirmed here; or NULL
} SuiteResult;

typedef LIST_OF(SuiteResult) SuiteResults;

SuiteResult conclude_suite(const Program *program, Cells results, Cases tests);

// On the test of that name; or NULL if it was not run there.
const Cell *result_on(const SuiteResult *suite, const char *name);

// Its program on the first shape of full size among `tests` that gets the same verdict; or NULL.
const Cell *first_alike(const Cell *result, Cases tests);

// For one of the task's own programs, as at a judge with the task's limits. One that cannot run
// gets no tests. The second also runs it and concludes.
SuiteRun own_suite_run(const Task *task, const Program *program, Cases tests);
SuiteResult run_own_suite(const Task *task, const Program *program, Cases tests);

#endif
