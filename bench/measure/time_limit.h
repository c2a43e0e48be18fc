// The time limit of a task that states none, by the rule of its package's format.
#ifndef HEADROOM_TIME_LIMIT_H
#define HEADROOM_TIME_LIMIT_H

#include "measure/suite.h"

// Those of its programs that are not meant to fail, and any other that the rule looks at.
Programs programs_to_run(const Task *task);

// What the rule gives for their slowest time.
double derived_limit_ms(const Task *task, double slowest_ms);

// The tests for one program, such as task_full_tests.
typedef Cases TestChoice(const Task *task, const Program *program);

// Derives it if it is needed, with a note in the outline. Gives the runs that were made for that.
SuiteResults settle_time_limit(Task *task, TestChoice *tests_for);

// Settles the limit, and then gives the result of each program. None is run twice.
SuiteResults run_all_suites(Task *task, Programs programs, TestChoice *tests_for);

#endif
