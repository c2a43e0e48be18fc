// Every solution on every test, for `--table`.
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/digest_map.h"
#include "commands/verify/parts.h"
#include "measure/grid.h"

static GridEntry entry_of(const Cell *result) {
  const char *const time = replace_all(show_cell_time(result), "more than ", ">");
  return grid_entry(cell_verdict(result), mark_if_remembered(time, result),
                    !is_ignored(result->test->subtask));
}

// Each test once, with its place in the grid.
static Words all_columns(const Verification *verification, DigestMap *places) {
  Words names = {0};
  FOR_EACH(suite, verification->suites) {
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

static RunGrid grid_of(const Verification *verification) {
  DigestMap places = {0};
  RunGrid grid = {.tests = all_columns(verification, &places)};
  FOR_EACH(suite, verification->suites) {
    if (suite->results.count == 0) {
      continue;
    }
    GridEntry *const entries = add_grid_row(&grid, suite->program->name);
    FOR_EVERY(result, suite->results) {
      uint64_t place = 0;
      map_find(&places, digest_text(0, test_title(result->test)), &place);
      entries[place] = entry_of(result);
    }
  }
  map_free(&places);
  return grid;
}

static size_t line_width(void) {
  enum { USUAL_WIDTH = 120 };
  struct winsize window = {0};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col
                                                                             : USUAL_WIDTH;
}

static void print_grid(const RunGrid *grid) {
  for (size_t first = 0; first < grid->tests.count && grid->rows.count > 0;) {
    const Table table = grid_table(grid, first, line_width());
    table_print(&table, stdout);
    puts("");
    first += table.items[0].count - 1;
  }
  const TestCoverage coverage = coverage_of(grid);
  const Words sentences = describe_coverage(&coverage);
  FOR_EVERY(sentence, sentences) {
    puts(printable(sentence));
  }
  if (sentences.count > 0) {
    puts("");
  }
}

void print_run_table(const Verification *verification) {
  if (verification->request.fills_table && verification->suites.count > 0) {
    printf(
        "The verdict and the time on each test of %s. A time far from the limit is from one run, "
        "beside other runs.\n",
        verification->task->outline.name);
    const RunGrid grid = grid_of(verification);
    print_grid(&grid);
  }
}

static json_t *result_json(const Cell *result) {
  return json_pack("{so ss so sb sb}", "test", json_text(test_title(result->test)), "verdict",
                   verdict_name(cell_verdict(result)), "cpu_ms", json_measure(cell_ms(result)),
                   "stopped", result->last.stop != STOP_NONE, "remembered", result->is_remembered);
}

json_t *results_json(const SuiteResult *suite) {
  return JSON_ARRAY(result, suite->results, result_json(*result));
}

json_t *coverage_json(const Verification *verification) {
  const RunGrid grid = grid_of(verification);
  const TestCoverage coverage = coverage_of(&grid);
  json_t *const sole_catches = JSON_ARRAY(
      sole, coverage.sole_catches,
      json_pack("{so so}", "solution", json_text(sole->solution), "test", json_text(sole->test)));
  return json_pack("{so so so}", "caught_by_one_test", sole_catches, "overlapping_tests",
                   json_texts(coverage.overlapping), "idle_tests", json_texts(coverage.idle));
}
