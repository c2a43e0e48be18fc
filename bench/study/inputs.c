// Choosing among a task's many inputs those that tell most.
#include "study/measurement.h"

enum { TELLING_INPUTS = 8 };

typedef struct Load {
  const char *input;
  double weight;
} Load;

typedef LIST_OF(Load) Loads;

// Each solution that passes has one vote, which it gives to an input in proportion to its time
// there.
static Loads rank_inputs(Cases tests, SuiteResults suites) {
  const Loads loads = {allocate(tests.count, sizeof(Load)), tests.count};
  for (size_t i = 0; i < tests.count; i++) { // size only breaks ties
    loads.items[i] = (Load){tests.items[i]->name, 1e-12 * (double)file_size(tests.items[i]->path)};
  }
  FOR_EACH(suite, suites) {
    for (size_t i = 0; suite->verdict <= VERDICT_BORDERLINE && i < suite->results.count; i++) {
      loads.items[i].weight += subject_ms(suite->results.items[i]) / subject_ms(suite->decisive);
    }
  }
  SORT_BY(load, loads, -load.weight);
  return loads;
}

// Every shape, the test that decides each verdict, and then the heaviest.
Outline choose_inputs(Task *task, SuiteResults suites) {
  const Cases tests = task_full_tests(task, NULL);
  const Loads loads = rank_inputs(tests, suites);
  Words chosen = WORDS_AND(names_of(NAMED(task->outline.shapes)), loads.items->input);
  APPEND_ALL(chosen,
             MAP_IF(Words, suite, suites, suite.decisive != NULL, suite.decisive->test->name));
  for (size_t i = 0; i < SMALLER(loads.count, tests.count <= TELLING_INPUTS ? tests.count : 3);
       i++) {
    APPEND(chosen, loads.items[i].input);
  }
  const Entries inputs = task_inputs(task);
  task->outline.timing_shape = loads.items->input;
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
