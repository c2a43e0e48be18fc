// A library's study as a table, a page and JSON.
#include <math.h>

#include "commands/bench/library.h"
#include "measure/describe.h"
#include "report/drawing.h"
#include "report/prose.h"

#define METHOD                                                                                    \
  "Each program is timed on its own slowest case, and the two take turns. Time is user + system " \
  "CPU. Brackets hold 95% intervals. "

enum { DRAWN_TESTS = 15 };

static bool is_ranked(const TimedTest *test) {
  return !isnan(test->ratio.value) && !test->task->library->has_unit_tests;
}

static const char *verdict_of(const TimedTest *test) {
  return program_skipped(test->suite.program) != NULL ? "skipped"
                                                      : verdict_name(test->suite.verdict);
}

static const char *show_own_ratio(const TimedTest *test) {
  return record_is_timed(&test->timed->record) ? show_ratio(test->ratio)
                                               : format("over %s×", show_number(test->ratio.value));
}

static Table ranking_table(TimedTests tests) {
  Table table = {0};
  TABLE_ROW(table, "test", ">against the reference", ">time", ">reference", "verdict", "problem",
            "slowest case", ">memory");
  FOR_EACH(test, FILTER(TimedTests, each, tests, is_ranked(&each))) {
    TABLE_ROW(table, test->suite.program->name, show_own_ratio(test), show_cell_time(test->timed),
              show_cell_time(test->reference), verdict_of(test), test->task->outline.name,
              test->timed->test->name, show_kib(highest_peak_kib(test->suite.results)));
  }
  return table;
}

static Table unranked_table(TimedTests tests) {
  Table table = {0};
  TABLE_ROW(table, "test", ">time", "verdict", "problem", ">memory");
  FOR_EACH(test, FILTER(TimedTests, each, tests, each.timed != NULL && !is_ranked(&each))) {
    TABLE_ROW(table, test->suite.program->name, show_cell_time(test->timed), verdict_of(test),
              test->task->outline.name, show_kib(highest_peak_kib(test->suite.results)));
  }
  return table;
}

// NULL for one that passes.
static const char *describe_trouble(const TimedTest *test) {
  const SuiteResult *const suite = &test->suite;
  if (program_skipped(suite->program) != NULL) {
    return program_skipped(suite->program);
  }
  if (suite->decisive == NULL) {
    return "it does not build; 'headroom verify' shows why";
  }
  return suite->verdict != VERDICT_AC
             ? format("on %s it %s", suite->decisive->test->name, describe_fault(suite->decisive))
             : NULL;
}

static Words troubles_of(const LibraryStudy *study) {
  Words lines = {0};
  FOR_EACH(test, study->tests) {
    if (describe_trouble(test) != NULL) {
      APPEND(lines, printable(format("%s: %s is %s: %s.",
                                     test_code(test) == EXIT_CHECK_FAILED ? "FAIL" : "Unconfirmed",
                                     test->suite.program->name, verdict_of(test),
                                     describe_trouble(test))));
    }
  }
  return words_joined(words_joined(lines, describe_all_missing_data(study->missing)),
                      study->errors);
}

static const char *headline(const LibraryStudy *study) {
  const TimedTests ranked = FILTER(TimedTests, test, study->tests, is_ranked(&test));
  if (ranked.count == 0) {
    return "No test has a reference solution to be compared with.";
  }
  const TimedTests sure = FILTER(TimedTests, test, ranked,
                                 !test.ratio.rough || test.ratio.low > CLEAR_FACTOR ||
                                     test.ratio.high < 1 / CLEAR_FACTOR);
  const size_t slower = COUNT(test, sure, test.ratio.low > 1);
  const size_t faster = COUNT(test, sure, test.ratio.high < 1);
  return format("Tests that are slower than their problem's reference solution: %zu of %zu. "
                "Faster: %zu. Undecided: %zu.",
                slower, ranked.count, faster, ranked.count - slower - faster);
}

json_t *timed_test_json(const TimedTest *test) {
  const bool has_interval = !isnan(test->ratio.value) && !test->ratio.rough;
  return json_pack(
      "{so so ss so so so so so so so sb sb so}", "name", json_text(test->suite.program->name),
      "problem", json_text(test->task->outline.name), "verdict", verdict_of(test), "test",
      json_text(test->timed != NULL ? test->timed->test->name : NULL), "cpu_ms",
      json_measure(test->timed != NULL ? cell_ms(test->timed) : NAN), "reference_ms",
      json_measure(test->reference != NULL ? cell_ms(test->reference) : NAN), "ratio",
      json_measure(test->ratio.value), "low", json_measure(has_interval ? test->ratio.low : NAN),
      "high", json_measure(has_interval ? test->ratio.high : NAN), "peak_kib",
      json_count(highest_peak_kib(test->suite.results)), "stopped",
      test->timed != NULL && test->timed->last.stop != STOP_NONE, "unit_test",
      test->task->library->has_unit_tests, "detail", json_text(describe_trouble(test)));
}

void print_library_study(const LibraryStudy *study) {
  const Table tables[] = {ranking_table(study->tests), unranked_table(study->tests)};
  for (size_t i = 0; i < COUNT_OF(tables); i++) {
    if (tables[i].count > 1) {
      table_print(&tables[i], stdout);
      putchar('\n');
    }
  }
  printf("%s\n%s\n", METHOD ROUGH_LEGEND, headline(study));
  FOR_EVERY(line, troubles_of(study)) {
    puts(line);
  }
}

// A file's name without its folders and its ending, unless another test has the same.
static const char *short_name(const TimedTest *test, TimedTests all) {
  const char *const name = basename_of(test->suite.program->name);
  const bool is_shared =
      COUNT(each, all, same_text(basename_of(each.suite.program->name), name)) > 1;
  return is_shared ? test->suite.program->name : replace_all(stem_of(name), ".test", "");
}

static const char *ranking_figure(Page *page, TimedTests tests) {
  const char *const title = "Which tests are slowest against the reference?";
  TimedTests drawn = FILTER(TimedTests, test, tests, is_ranked(&test));
  const char *const footer = drawn.count > DRAWN_TESTS
                                 ? format("The first %d of %zu tests", DRAWN_TESTS, drawn.count)
                                 : "Every test that has a reference";
  drawn.count = SMALLER(drawn.count, DRAWN_TESTS);
  Plot plot = plot_begin(
      title,
      "CPU time over the reference's, with 95% intervals. Left of the line is faster than it.",
      footer);
  FOR_EACH(test, drawn) {
    plot_point(&plot, (Series){.name = short_name(test, drawn)},
               (Point){.y = test->ratio,
                       .note = format("%s%s×", record_is_timed(&test->timed->record) ? "" : ">",
                                      show_number(test->ratio.value))});
  }
  extent_include(&plot.y, 0.7);
  extent_include(&plot.y, 1.5);
  plot_log_axis(&plot, "x", "CPU time, as a ratio", plot.y);
  return page_figure(page, "ranking", &plot, "ratios");
}

void claim_library_page(const char *folder) { claim_page(folder, "REPORT.md", WORDS("ranking")); }

void write_library_page(const LibraryStudy *study, Output *output) {
  Page page = {.output = output};
  Words blocks =
      WORDS("# What should be tuned first?", format("**%s**", markdown_escape(headline(study))));
  add_block(&blocks, page_list(troubles_of(study)));
  add_block(&blocks, ranking_figure(&page, study->tests));
  const char *const ranking = page_table(ranking_table(study->tests));
  if (ranking != NULL) {
    blocks =
        WORDS_AND(blocks, "## Against the reference", METHOD ROUGH_LEGEND,
                  "A time includes reading and writing. `headroom explain TEST " JUDGES_SOLUTION
                  "` says where a difference comes from.",
                  ranking);
  }
  const char *const others = page_table(unranked_table(study->tests));
  if (others != NULL) {
    blocks = WORDS_AND(
        blocks, "## Without a reference",
        "These are unit tests, or their judge publishes no solution. The slowest come first.",
        others);
  }
  page_finish(&page, "REPORT.md", join(blocks, "\n\n"));
}
