#include "measure/grid.h"

#include "base/digest_map.h"
#include "measure/describe.h"

const char *test_title(const Case *test) {
  return test->group == GROUP_MEDIUM ? format("%s, N = %s", test->name, show_count(test->length))
                                     : test->name;
}

// Each test once, with its place among them.
static Words all_tests(SuiteResults suites, DigestMap *places) {
  Words names = {0};
  FOR_EACH(suite, suites) {
    FOR_EVERY(test, suite->tests) {
      const char *const name = test_title(test);
      if (!map_find(places, digest_text(0, name), &(uint64_t){0})) {
        map_put(places, digest_text(0, name), names.count);
        APPEND(names, name);
      }
    }
  }
  return names;
}

static GridEntry entry_of(const Cell *result) {
  return (GridEntry){.was_run = true,
                     .verdict = cell_verdict(result),
                     .ms = cell_ms(result),
                     .stopped = result->last.stop != STOP_NONE,
                     .is_asleep = trial_stalled(&result->last, result->rules),
                     .is_ignored = is_ignored(result->test->subtask),
                     .is_remembered = result->is_remembered};
}

RunGrid grid_of(SuiteResults suites) {
  DigestMap places = {0};
  RunGrid grid = {.tests = all_tests(suites, &places)};
  FOR_EACH(suite, suites) {
    if (suite->results.count == 0) {
      continue;
    }
    GridEntry *const entries = allocate(grid.tests.count, sizeof *entries);
    FOR_EVERY(result, suite->results) {
      uint64_t place = 0;
      map_find(&places, digest_text(0, test_title(result->test)), &place);
      entries[place] = entry_of(result);
    }
    APPEND(grid.rows, (GridRow){.solution = suite->program->name,
                                .expected = suite->program->impl.expected.name,
                                .entries = entries});
  }
  map_free(&places);
  return grid;
}

static const char *text_of(GridEntry entry) {
  if (!entry.was_run) {
    return "not run";
  }
  const char *const time = format("%s%s", entry.stopped ? ">" : "", show_duration(entry.ms));
  return format("%s %s%s", verdict_name(entry.verdict), entry.is_asleep ? "asleep" : time,
                entry.is_remembered ? REMEMBERED_MARK : "");
}

static bool is_catch(GridEntry entry) {
  return entry.verdict > VERDICT_BORDERLINE && !entry.is_ignored;
}

static size_t widest(Words texts) { return HIGHEST(size_t, text, texts, count_characters(text)); }

static Words column_of(const RunGrid *grid, size_t test) {
  Words column = WORDS(format("<%s", grid->tests.items[test]));
  FOR_EACH(row, grid->rows) {
    APPEND(column, text_of(row->entries[test]));
  }
  return column;
}

// Of its tests from `first` on.
static Table table_from(const RunGrid *grid, size_t first, size_t width) {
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

Tables grid_tables(const RunGrid *grid, size_t width) {
  Tables tables = {0};
  for (size_t first = 0; first < grid->tests.count && grid->rows.count > 0;) {
    const Table table = table_from(grid, first, width);
    APPEND(tables, table);
    first += table.items[0].count - 1;
  }
  return tables;
}

static bool is_complete(const RunGrid *grid, const GridRow *row) {
  for (size_t test = 0; test < grid->tests.count; test++) {
    if (!row->entries[test].was_run) {
      return false;
    }
  }
  return true;
}

static Words catchers_of(const RunGrid *grid, const GridRow *row) {
  Words tests = {0};
  for (size_t test = 0; test < grid->tests.count; test++) {
    if (is_catch(row->entries[test])) {
      APPEND(tests, grid->tests.items[test]);
    }
  }
  return tests;
}

TestCoverage coverage_of(const RunGrid *grid) {
  TestCoverage coverage = {0};
  FOR_EACH(row, grid->rows) {
    const Words catchers = catchers_of(grid, row);
    if (!is_complete(grid, row)) {
      APPEND(coverage.incomplete, row->solution);
    } else if (catchers.count == 1) {
      APPEND(coverage.sole_catches,
             (SoleCatch){.solution = row->solution, .test = catchers.items[0]});
    }
  }
  for (size_t test = 0; coverage.incomplete.count == 0 && test < grid->tests.count; test++) {
    const char *const name = grid->tests.items[test];
    if (!ANY(row, grid->rows, is_catch(row.entries[test]))) {
      APPEND(coverage.idle, name);
    } else if (!ANY(sole, coverage.sole_catches, sole.test == name)) {
      APPEND(coverage.overlapping, name);
    }
  }
  return coverage;
}

Words describe_coverage(const TestCoverage *coverage) {
  Words sentences = {0};
  add_list(&sentences, "These were not run on every test", coverage->incomplete);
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
