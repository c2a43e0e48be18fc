// A library's tests, each beside its problem's reference solution.
#ifndef HEADROOM_BENCH_LIBRARY_H
#define HEADROOM_BENCH_LIBRARY_H

#include "measure/suite.h"

typedef struct TimedTest {
  const Task *task;
  SuiteResult suite;
  const Cell *timed;     // on its slowest case; NULL unless it passes, or is only too slow
  const Cell *reference; // on the reference's own slowest case, or NULL
  Estimate ratio;        // the first over the second; its value is NAN without both
} TimedTest;

typedef LIST_OF(TimedTest) TimedTests;

// The task has been prepared, with its baseline.
TimedTests time_tests(Task *task, Programs tests, bool quick);

typedef struct LibraryStudy {
  TimedTests tests;
  MissingData missing;
  Words errors; // of the problems that could not be run
} LibraryStudy;

// Those that fail come first, and then the slowest against their references.
void sort_tests(TimedTests tests);
ExitCode test_code(const TimedTest *test);

json_t *timed_test_json(const TimedTest *test);
void print_library_study(const LibraryStudy *study);

// REPORT.md, index.html and a figure.
void claim_library_page(const char *folder);
void write_library_page(const LibraryStudy *study, Output *output);

#endif
