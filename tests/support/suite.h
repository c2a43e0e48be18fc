// Runs a list of checks once for every row of a table, so that a new row needs no new test.
//
//   NAME_test           every row
//   NAME_test --list    the rows' names, from which CTest makes a test each
//   NAME_test ROW       one row; exit status 77 if this CPU, or HEADROOM_CPU, rules it out
#ifndef HEADROOM_TESTS_SUITE_H
#define HEADROOM_TESTS_SUITE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "kit.h"
#include "read/readers.h"

typedef enum Walk { EACH_PROBLEM, EACH_IMPL, EACH_READER } Walk;

// What the walk does not cover is NULL.
typedef struct Variant {
  const Kit *kit;
  const Impl *impl;
  const Reader *reader;
} Variant;

typedef struct Check {
  const char *name;
  void (*run)(Variant variant);
} Check;

#define CHECK(function) \
  { #function, function }

// Walks an array, or `count` items, with a pointer to each.
#define FOR_ROWS(row, rows, count) \
  for (__typeof__((rows) + 0)(row) = (rows); (row) < (rows) + (count); (row)++)
#define FOR_ALL(row, array) FOR_ROWS(row, array, COUNT_OF(array))

// Returns the exit status.
int run_checks(Walk walk, const Check *checks, size_t count, char **argv);

// Names the input about to be tried. A failure or a crash prints it, with the variant.
__attribute__((format(printf, 1, 2))) void trying(const char *format, ...);

// For a check that does not apply to this row. The row then counts as skipped.
void skip_row(void);

void assert_contains(const char *text, const char *part);

#endif
