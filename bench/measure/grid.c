#include "measure/grid.h"

GridEntry *add_grid_row(RunGrid *grid, const char *solution) {
  const GridRow row = {.solution = solution,
                       .entries = allocate(grid->tests.count, sizeof(GridEntry))};
  APPEND(grid->rows, row);
  return row.entries;
}

GridEntry grid_entry(Verdict verdict, const char *time, bool counts) {
  const char *const name = verdict_name(verdict);
  return (GridEntry){.text = time != NULL ? format("%s %s", name, time) : name,
                     .fails = counts && verdict > VERDICT_BORDERLINE};
}

static const char *text_of(GridEntry entry) { return entry.text != NULL ? entry.text : "not run"; }

static size_t widest(Words texts) { return HIGHEST(size_t, text, texts, count_characters(text)); }

static Words column_of(const RunGrid *grid, size_t test) {
  Words column = WORDS(format("<%s", grid->tests.items[test]));
  FOR_EACH(row, grid->rows) {
    APPEND(column, text_of(row->entries[test]));
  }
  return column;
}

Table grid_table(const RunGrid *grid, size_t first, size_t width) {
  enum { GAP = 2 };
  Table table = {0};
  TABLE_ROW(table, "solution");
  FOR_EACH(row, grid->rows) {
    TABLE_ROW(table, row->solution);
  }
  size_t used = HIGHEST(size_t, row, table, count_characters(row.items[0]));
  for (size_t test = first; test < grid->tests.count; test++) {
    const Words column = column_of(grid, test);
    used += GAP + widest(column);
    if (used > width && test > first) {
      break;
    }
    for (size_t i = 0; i < column.count; i++) {
      APPEND(table.items[i], column.items[i]);
    }
  }
  return table;
}

static bool is_complete(const RunGrid *grid, const GridRow *row) {
  for (size_t test = 0; test < grid->tests.count; test++) {
    if (row->entries[test].text == NULL) {
      return false;
    }
  }
  return true;
}

static Words catchers_of(const RunGrid *grid, const GridRow *row) {
  Words tests = {0};
  for (size_t test = 0; test < grid->tests.count; test++) {
    if (row->entries[test].fails) {
      APPEND(tests, grid->tests.items[test]);
    }
  }
  return tests;
}

TestCoverage coverage_of(const RunGrid *grid) {
  TestCoverage coverage = {.is_complete = true};
  FOR_EACH(row, grid->rows) {
    const Words catchers = catchers_of(grid, row);
    if (!is_complete(grid, row)) {
      coverage.is_complete = false;
    } else if (catchers.count == 1) {
      APPEND(coverage.sole_catches,
             (SoleCatch){.solution = row->solution, .test = catchers.items[0]});
    }
  }
  for (size_t test = 0; coverage.is_complete && test < grid->tests.count; test++) {
    const char *const name = grid->tests.items[test];
    if (!ANY(row, grid->rows, row.entries[test].fails)) {
      APPEND(coverage.idle, name);
    } else if (!ANY(sole, coverage.sole_catches, sole.test == name)) {
      APPEND(coverage.overlapping, name);
    }
  }
  return coverage;
}

Words describe_coverage(const TestCoverage *coverage) {
  Words sentences = {0};
  if (coverage->sole_catches.count + coverage->overlapping.count == 0) {
    return sentences;
  }
  FOR_EACH(sole, coverage->sole_catches) {
    APPEND(sentences, format("Only one test catches %s: %s.", sole->solution, sole->test));
  }
  add_list(&sentences, "Each of these tests catches only what another test also catches",
           coverage->overlapping);
  add_list(&sentences, "These tests catch no solution", coverage->idle);
  return sentences;
}
