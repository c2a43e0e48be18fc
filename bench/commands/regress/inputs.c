// Which of a row's inputs matter. A cost on a tiny example says little about a solution, so it is
// judged against the cost of the largest input.
#include "commands/regress/checks.h"
#include "measure/heaviest.h"

static bool is_shape(const GateRow *row, const Costs *costs) {
  return find_named(NAMED(row->tasks[TREE]->outline.shapes), costs->shape) != NULL;
}

static bool lacks_count(const Costs *costs) {
  return costs->comparable && costs->large.instructions[BASE] == 0;
}

// Instructions tell a tiny input from a small one, which time cannot: any program takes some to
// start.
void rank_inputs(GateRow *row) {
  const bool counted = !ANY(each, row->shapes, lacks_count(&each));
  FOR_EACH(costs, row->shapes) {
    costs->weight = counted ? (double)costs->large.instructions[BASE] : costs->base_ms;
  }
  // The shapes all have the largest N, however cheap one of them is.
  const CostsList shapes = FILTER(CostsList, each, row->shapes, is_shape(row, &each));
  const double heaviest_shape = HIGHEST(double, each, shapes, each.weight);
  const double highest = HIGHEST(double, each, row->shapes, each.weight);
  FOR_EACH(costs, row->shapes) {
    if (is_shape(row, costs)) {
      costs->weight = heaviest_shape;
    }
    costs->minor = costs->weight < MINOR_SHARE * highest;
  }
}

void plan_inputs(GateRow *row) {
  enum { MEASURED_TESTS = 5 };
  row->shapes = (CostsList){0};
  FOR_EVERY(name, names_worth_timing(row->tasks[TREE], MEASURED_TESTS)) {
    APPEND(row->shapes, (Costs){.shape = name, .length = row->length});
  }
}
