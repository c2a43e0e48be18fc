// Which of a row's inputs matter. A cost on a tiny example says little about a solution, so it is
// judged against the cost of the largest input.
#include "commands/regress/checks.h"

static bool is_shape(const GateRow *row, const Costs *costs) {
  return find_named(NAMED(row->tasks[TREE]->outline.shapes), costs->shape) != NULL;
}

// Instructions tell a tiny input from a small one, which time cannot: any program takes some to
// start.
void rank_inputs(GateRow *row) {
  const bool counted =
      !ANY(each, row->shapes, each.comparable && each.large.instructions[BASE] == 0);
  FOR_EACH(costs, row->shapes) {
    costs->weight = counted ? (double)costs->large.instructions[BASE] : costs->base_ms;
  }
  // The shapes all have the largest N, however cheap one of them is.
  const double shapes = HIGHEST(double, each, row->shapes, is_shape(row, &each) ? each.weight : 0);
  const double highest = HIGHEST(double, each, row->shapes, each.weight);
  FOR_EACH(costs, row->shapes) {
    costs->weight = is_shape(row, costs) ? shapes : costs->weight;
    costs->minor = costs->weight < MINOR_SHARE * highest;
  }
}

// Every shape, with the timing shape first; and of the given tests, the largest few. A test that is
// still to be generated has no size.
Words measured_inputs(const Task *task) {
  enum { MEASURED_TESTS = 5 };
  const char *const first = task->outline.timing_shape;
  const Words shapes =
      MAP_IF(Words, shape, task->outline.shapes, !same_text(shape.name, first), shape.name);
  Cases tests = FILTER(Cases, test, task->tests, test->group == GROUP_GIVEN);
  SORT_BY(test, tests,
          test->path != NULL && is_file(test->path) ? -(double)file_size(test->path) : 0);
  tests.count = SMALLER(tests.count, MEASURED_TESTS);
  return words_joined(words_joined(WORDS(first), shapes), MAP(Words, test, tests, test->name));
}

void plan_inputs(GateRow *row) {
  row->shapes = MAP(CostsList, input, measured_inputs(row->tasks[TREE]),
                    (Costs){input, .length = row->length});
}
