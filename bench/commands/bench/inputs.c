// Choosing among a task's many inputs those that tell most.
#include "commands/bench/measurement.h"
#include "measure/heaviest.h"

// Up to the first number, all are timed.
enum { FEW_INPUTS = 8, HEAVIEST_INPUTS = 3 };

// Only the solutions that pass say which inputs are heavy, but each verdict's test is timed too.
Outline choose_inputs(Task *task, SuiteResults suites) {
  ProgramRuns passing = {0};
  Words chosen = names_of(NAMED(task->outline.shapes));
  FOR_EACH(suite, suites) {
    if (suite->verdict <= VERDICT_BORDERLINE) {
      APPEND(passing, suite->results);
    }
    if (suite->decisive != NULL) {
      APPEND(chosen, suite->decisive->test->name);
    }
  }
  const Cases all = task_full_tests(task, NULL);
  const Cases tests =
      inputs_worth_timing(all, passing, all.count <= FEW_INPUTS ? all.count : HEAVIEST_INPUTS);
  FOR_EVERY(test, tests) {
    APPEND(chosen, test->name);
  }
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
