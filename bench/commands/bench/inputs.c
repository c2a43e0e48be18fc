// Choosing among a task's many inputs those that tell most.
#include "commands/bench/measurement.h"

enum { TELLING_INPUTS = 8 };

static double vote(const SuiteResult *suite, const Case *test) {
  const Cell *const result =
      suite->verdict <= VERDICT_BORDERLINE ? result_on(suite, test->name) : NULL;
  return result != NULL ? cell_ms(result) / cell_ms(suite->decisive) : 0;
}

// Each solution that passes votes for an input in proportion to its time there. Size breaks ties.
static double weight_of(const Case *test, SuiteResults suites) {
  return SUM(double, suite, suites, vote(&suite, test)) + 1e-12 * (double)file_size(test->path);
}

// Every shape, the test that decides each verdict, and then the heaviest.
Outline choose_inputs(Task *task, SuiteResults suites) {
  const Cases tests = task_full_tests(task, NULL);
  SORT_BY(test, tests, -weight_of(test, suites));
  const Cases heaviest = {.items = tests.items,
                          .count = tests.count <= TELLING_INPUTS ? tests.count : 3};
  Words chosen =
      words_joined(names_of(NAMED(task->outline.shapes)), MAP(Words, test, heaviest, test->name));
  APPEND_ALL(chosen,
             MAP_IF(Words, suite, suites, suite.decisive != NULL, suite.decisive->test->name));
  const Entries inputs = task_inputs(task);
  task->outline.timing_shape = tests.items[0]->name;
  Outline *const outline = NEW(Outline, task->outline);
  outline->shapes = FILTER(Entries, input, inputs, words_contain(chosen, input.name));
  if (outline->shapes.count < inputs.count) {
    APPEND(
        outline->notes,
        format("All %s inputs were checked. These results hold %zu of them: the heaviest, and the "
               "one that decides each verdict.",
               show_count(inputs.count), outline->shapes.count));
  }
  return *outline;
}
