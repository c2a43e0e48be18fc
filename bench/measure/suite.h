// A program on a whole list of tests, and its verdict beside the one that is expected of it.
#ifndef HEADROOM_SUITE_H
#define HEADROOM_SUITE_H

#include "measure/sampler.h"

// Runs the tests in order, and then settles the verdict. As at a judge, a test over a limit ends
// it. With `expected`, that ends at most the test's subtask: it goes on where other tests could
// still contradict that, and if the program may be slow, it waits for every answer that is known to
// come.
Subjects run_suite(const Task *task, const Program *program, Cases tests, Rules rules,
                   const Expectation *expected);

typedef struct SuiteResult {
  const Program *program;
  Subjects results;  // none if it cannot run
  Cases tests;       // that it was given; it may not have reached them all
  Subject *decisive; // the test that gives the verdict: for AC, the slowest
  Verdict verdict;
  bool as_expected;
  const char *broken_rule; // a clause, if it is not as expected though each verdict is permitted
} SuiteResult;

typedef LIST_OF(SuiteResult) SuiteResults;

SuiteResult conclude_suite(const Program *program, Subjects results, Cases tests);

// Whether its program may not get this verdict on this test.
bool contradicts(const Subject *result);

// Of some of one program's results, the one that gives their verdict.
Subject *decisive_among(Subjects results);

// On the test of that name; or NULL if it was not run there.
static inline const Subject *result_on(const SuiteResult *suite, const char *name) {
  return FIND(result, suite->results, same_text(result->test->name, name));
}

// Its program on the first shape of full size among `tests` that gets the same verdict; or NULL.
const Subject *first_alike(const Subject *result, Cases tests);

// Both steps, for one of the task's own programs, as at a judge with the task's limits.
SuiteResult run_own_suite(const Task *task, const Program *program, Cases tests);

// Whether a wrong answer or a crash contradicts what is expected. A program of which nothing is
// said may be slow but never wrong, even where a judge would stop it first.
bool is_unexpected_failure(Expectation expected, const Record *record, Limits limits);

#endif
