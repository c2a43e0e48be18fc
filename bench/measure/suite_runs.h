// Programs on lists of tests: which cells of the run table are needed, and filling them.
#ifndef HEADROOM_SUITE_RUNS_H
#define HEADROOM_SUITE_RUNS_H

#include "measure/sampler.h"

typedef struct SuiteRun {
  const Task *task;
  const Program *program;
  Cases tests;
  Rules rules;
  // As at a judge, a test over a limit ends the run. With this, that ends at most the test's
  // subtask: it goes on where other tests could still contradict what is expected, and if the
  // program may be slow, it waits for every answer that is known to come.
  const Expectation *expected;
  bool runs_every_test;
  Cells results; // in the order of the tests
} SuiteRun;

typedef LIST_OF(SuiteRun) SuiteRuns;

// Gives each its results, with their verdicts settled. Those that the rules allow share the pool.
// Which tests have results does not depend on that.
void run_suites(SuiteRuns runs);

// The same for one.
Cells run_suite(const Task *task, const Program *program, Cases tests, Rules rules,
                const Expectation *expected);

// Of the results that count.
uint32_t verdicts_among(Cells results);

#endif
