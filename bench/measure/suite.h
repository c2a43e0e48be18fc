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
} SuiteResult;

typedef LIST_OF(SuiteResult) SuiteResults;

SuiteResult conclude_suite(const Program *program, Cells results, Cases tests);

// Whether its program may not get this verdict on this test.
bool contradicts(const Cell *result);

// Of some of one program's results, the one that gives their verdict.
Cell *decisive_among(Cells results);

// On the test of that name; or NULL if it was not run there.
static inline const Cell *result_on(const SuiteResult *suite, const char *name) {
  return FIND(result, suite->results, same_text(result->test->name, name));
}

// Its program on the first shape of full size among `tests` that gets the same verdict; or NULL.
const Cell *first_alike(const Cell *result, Cases tests);

// For one of the task's own programs, as at a judge with the task's limits. One that cannot run
// gets no tests. The second also runs it and concludes.
SuiteRun own_suite_run(const Task *task, const Program *program, Cases tests);
SuiteResult run_own_suite(const Task *task, const Program *program, Cases tests);

// Whether a wrong answer or a crash contradicts what is expected. A program of which nothing is
// said may be slow but never wrong, even where a judge would stop it first.
bool is_unexpected_failure(Expectation expected, const Record *record, Limits limits);

#endif
