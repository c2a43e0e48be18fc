// The time limit of a task that states none, by the rule of its package's format.
#ifndef HEADROOM_TIME_LIMIT_H
#define HEADROOM_TIME_LIMIT_H

#include "measure/suite.h"

// Whether the task has none yet, and the rule looks at this program.
bool sets_time_limit(const Task *task, const Program *program);

// Those of its programs that are not meant to fail, and any other that the rule looks at.
Programs programs_to_run(const Task *task);

// What the rule gives for their slowest time, divided by its language's factor.
double derived_limit_ms(const Task *task, double slowest_ms);

// The tests for one program, such as task_full_tests.
typedef Cases TestChoice(const Task *task, const Program *program);

// Derives it if it is needed, with a note in the outline.
void settle_time_limit(Task *task);

typedef struct SuiteRequest {
  Programs programs;
  TestChoice *tests_for;
  const char *only_tests; // a pattern as in a shell, or NULL. A derived limit still uses all
  bool runs_every_test;
} SuiteRequest;

// Settles the limit, and then gives the result of each program. None is run twice.
SuiteResults run_all_suites(Task *task, SuiteRequest request);

#endif
