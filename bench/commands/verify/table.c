// Every solution on every test, for `--table`.
#include <sys/ioctl.h>
#include <unistd.h>

#include "commands/verify/parts.h"
#include "report/drawing.h"

#define PAGE_FILE "TABLE.md"

static size_t line_width(void) {
  enum { USUAL_WIDTH = 120 };
  struct winsize window = {0};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col
                                                                             : USUAL_WIDTH;
}

static void print_grid(const RunGrid *grid) {
  FOR_EACH(table, grid_tables(grid, line_width())) {
    table_print(table, stdout);
    puts("");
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
    const RunGrid grid = grid_of(verification->suites);
    print_grid(&grid);
  }
}

void claim_table_page(const char *folder) { claim_page(folder, PAGE_FILE, (Words){0}); }

// NULL if nothing was run.
static const char *page_runs(const Verification *verification) {
  const Outline *const outline = &verification->task->outline;
  const RunGrid grid = grid_of(verification->suites);
  if (grid.rows.count == 0) {
    return NULL;
  }
  Words blocks = WORDS(format("The limits are %s and %s. %s", show_duration(outline->limits.cpu_ms),
                              show_limit(outline->limits.memory_kib),
                              describe_instruments(outline, judge_rules(outline->limits, 1))),
                       page_grid(&grid));
  if (ANY(suite, verification->suites, count_reused(&suite) > 0)) {
    APPEND(blocks, markdown_escape(REMEMBERED_LEGEND));
  }
  return join(blocks, "\n\n");
}

// NULL if there is nothing to say of that problem.
static const char *page_section(const char *name, Verifications all, Readinesses contest) {
  const Readiness *const readiness = find_named(NAMED(contest), name);
  Words blocks = {0};
  add_block(&blocks, readiness != NULL ? page_obstacles(readiness) : NULL);
  FOR_EACH(verification, all) {
    if (same_text(verification->task->outline.name, name)) {
      add_block(&blocks, page_runs(verification));
    }
  }
  return blocks.count > 0 ? format("## %s\n\n%s", markdown_escape(name), join(blocks, "\n\n"))
                          : NULL;
}

void write_table_page(Verifications all, Readinesses contest, Output *output) {
  Words blocks = WORDS("# Each solution on each test");
  add_block(&blocks, contest.count > 0 ? page_readiness(contest) : NULL);
  Words names = names_of(NAMED(contest));
  FOR_EACH(verification, all) {
    words_add_once(&names, verification->task->outline.name);
  }
  FOR_EVERY(name, names) {
    add_block(&blocks, page_section(name, all, contest));
  }
  page_finish(&(Page){.output = output}, PAGE_FILE, join(blocks, "\n\n"));
  output_commit(output);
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
  const RunGrid grid = grid_of(verification->suites);
  const TestCoverage coverage = coverage_of(&grid);
  json_t *const sole_catches = JSON_ARRAY(
      sole, coverage.sole_catches,
      json_pack("{so so}", "solution", json_text(sole->solution), "test", json_text(sole->test)));
  return json_pack("{so so so}", "caught_by_one_test", sole_catches, "overlapping_tests",
                   json_texts(coverage.overlapping), "idle_tests", json_texts(coverage.idle));
}
