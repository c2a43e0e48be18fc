// A program on a whole list of tests, and each of a task's own programs on all of its.
#ifndef HEADROOM_SUITE_H
#define HEADROOM_SUITE_H

#include "measure/sampler.h"

// Runs the tests in order, and then settles the verdict. As at a judge, a test over a limit ends
// it. With `expected`, it goes on where other tests could still contradict that.
Subjects run_suite(const Task *task, const Program *program, Cases tests, Rules rules,
                   const Expectation *expected);

// The highest median among them, whether or not the answer was right, and the highest peak.
Subject *longest_running(Subjects results);
uint64_t highest_peak_kib(Subjects results);

// What became of a solution, beside what was expected of it.
typedef struct SuiteResult {
  const Program *program;
  Subjects results;  // none if it cannot run
  Subject *decisive; // the test that gives the verdict: for AC, the slowest
  Verdict verdict;
  bool as_expected;
} SuiteResult;

typedef LIST_OF(SuiteResult) SuiteResults;

SuiteResult conclude_suite(const Program *program, Subjects results);

// One for each of the task's programs. A time limit that the task leaves open is derived first.
// `share` is its part of the time that is left.
SuiteResults run_all_suites(Task *task, Cases tests, double share);

// Only that derivation, if it is needed, with a note in the outline.
void settle_time_limit(Task *task);

// Whether the rule for deriving it looks at this program; and what it gives for their slowest time.
bool sets_time_limit(const Task *task, const Program *program);
double derived_limit_ms(const Task *task, double slowest_ms);

#endif
