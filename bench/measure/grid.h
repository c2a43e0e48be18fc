// The run table as a person sees it: solutions down, tests across, and what each test is good for.
#ifndef HEADROOM_GRID_H
#define HEADROOM_GRID_H

#include "model/verdict.h"

// Zeroed where the solution was not run on the test.
typedef struct GridEntry {
  const char *text; // such as "TLE >2.00 s"
  bool fails;       // beyond doubt, and on a test that counts
} GridEntry;

typedef struct GridRow {
  const char *solution;
  GridEntry *entries; // one for each test
} GridRow;

typedef struct RunGrid {
  Words tests;
  LIST_OF(GridRow) rows;
} RunGrid;

// Once it has all its tests. Gives the row's entries, which are empty.
GridEntry *add_grid_row(RunGrid *grid, const char *solution);

// `time` is left out if it is NULL.
GridEntry grid_entry(Verdict verdict, const char *time, bool counts);

// Its tests from `first` on, as many as fit in a line of `width` characters, and at least one.
Table grid_table(const RunGrid *grid, size_t first, size_t width);

// A solution that only one test catches.
typedef struct SoleCatch {
  const char *solution;
  const char *test;
} SoleCatch;

typedef struct TestCoverage {
  LIST_OF(SoleCatch) sole_catches;
  Words overlapping; // tests that catch only what others catch too
  Words idle;        // tests that catch nothing
  bool is_complete;  // every solution was run on every test; otherwise it names no such tests
} TestCoverage;

TestCoverage coverage_of(const RunGrid *grid);

// None if no test catches a solution.
Words describe_coverage(const TestCoverage *coverage);

#endif
