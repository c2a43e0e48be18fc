// The run table as a person sees it: solutions down, tests across, and what each test is good for.
#ifndef HEADROOM_GRID_H
#define HEADROOM_GRID_H

#include "measure/suite.h"

// Zeroed where the solution was not run on the test.
typedef struct GridEntry {
  bool was_run;
  Verdict verdict;
  double ms;
  bool stopped;
  bool is_asleep;  // so its time says nothing
  bool is_ignored; // its test does not count
  bool is_remembered;
} GridEntry;

typedef struct GridRow {
  const char *solution;
  const char *expected; // or NULL
  GridEntry *entries;   // one for each test
} GridRow;

typedef struct RunGrid {
  Words tests;
  LIST_OF(GridRow) rows;
} RunGrid;

// A row for each that has run.
RunGrid grid_of(SuiteResults suites);

// Its name. A program that is too slow for full size has each shape at a smaller size too.
const char *test_title(const Case *test);

typedef LIST_OF(Table) Tables;

// Each has as many tests as fit in a line of `width` characters, and at least one.
Tables grid_tables(const RunGrid *grid, size_t width);

// A solution that only one test catches.
typedef struct SoleCatch {
  const char *solution;
  const char *test;
} SoleCatch;

typedef struct TestCoverage {
  LIST_OF(SoleCatch) sole_catches;
  Words overlapping; // tests that catch only what others catch too
  Words idle;        // tests that catch nothing
  Words incomplete;  // solutions that were not run on every test; then it names no such tests
} TestCoverage;

TestCoverage coverage_of(const RunGrid *grid);

// It names no tests if none catches a solution.
Words describe_coverage(const TestCoverage *coverage);

#endif
