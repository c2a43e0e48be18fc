#include "measure/growth.h"

#include <math.h>

#include "base/files.h"
#include "validate.h"

enum {
  HALVINGS = 12,
  FITTED_POINTS = 4, // the longest: small inputs sit in cache, and would flatter the exponent
  MOST_RUNS = 5,
  POINT_BUDGET_MS = 60,
  LONGEST_RUN_MS = 500,
};

// Below these, a difference between two runs is the instrument's.
static const double NOISE[] = {[RESOURCE_TIME] = 0.1, [RESOURCE_MEMORY] = 256};

double trial_cost(const Trial *trial, Resource resource) {
  return resource == RESOURCE_TIME ? trial->cpu_ms : (double)trial->run.peak_kib;
}

double limit_on(Resource resource, Limits limits) {
  return resource == RESOURCE_TIME ? limits.cpu_ms : (double)limits.memory_kib;
}

// The median of a few runs, or NAN if one gave no right answer.
static double cost_of_case(const Solution *solution, const Case *input, Resource resource,
                           Rules rules) {
  Samples costs = {0};
  for (double spent_ms = 0; costs.count < MOST_RUNS && spent_ms < POINT_BUDGET_MS;) {
    const Trial trial = trial_run(solution, input, rules);
    if (!trial_answered(&trial, input)) {
      return NAN;
    }
    APPEND(costs, trial_cost(&trial, resource));
    spent_ms += resource == RESOURCE_TIME ? trial.run.wall_ms : POINT_BUDGET_MS;
  }
  return median(costs);
}

// False if no greater length is worth trying.
static bool add_point(Growth *growth, const Solution *solution, const Shape *shape, uint32_t length,
                      Rules rules) {
  Instance instance = shape_generate(shape, length, DEFAULT_SEED);
  if (solution->impl == NULL && !instance_keeps_statement(solution->kit, &instance)) {
    instance_free(&instance);
    return true;
  }
  const Case input = case_of_instance(solution->kit, &instance, shape->name);
  instance_free(&instance);
  const double cost = cost_of_case(solution, &input, growth->resource, rules);
  remove_tree(input.path);
  if (!isnan(cost)) {
    APPEND(growth->lengths, length);
    APPEND(growth->costs, cost);
  }
  return !isnan(cost);
}

static void fit(Growth *growth, double noise) {
  // The median of the first few, since any one of them may be a fluke.
  growth->fixed_cost =
      fmin(growth->costs.items[0],
           median((Samples){growth->costs.items, growth->costs.count < 3 ? 1 : 3}));
  Samples lengths = {0};
  Samples excesses = {0};
  for (size_t i = growth->costs.count; i-- > 0 && lengths.count < FITTED_POINTS;) {
    const double excess = growth->costs.items[i] - growth->fixed_cost;
    if (excess < fmax(noise, growth->fixed_cost / 2)) {
      break;
    }
    APPEND(lengths, growth->lengths.items[i]);
    APPEND(excesses, excess);
  }
  if (lengths.count >= 2) {
    growth->exponent = fit_power_law(lengths, excesses).exponent;
  }
}

Growth measure_growth(const Solution *solution, const Shape *shape, uint32_t longest,
                      Resource resource, Rules rules) {
  Growth growth = {resource, .exponent = NAN};
  rules.stop_ms = fmin(rules.stop_ms, LONGEST_RUN_MS * rules.slowdown);
  const uint32_t shortest = solution->kit->problem->length.statement.min;
  bool going = add_point(&growth, solution, shape, shortest, rules);
  for (uint32_t halvings = HALVINGS + 1; going && halvings-- > 0;) {
    going = longest >> halvings <= shortest ||
            add_point(&growth, solution, shape, longest >> halvings, rules);
  }
  if (growth.costs.count > 0) {
    fit(&growth, NOISE[resource] * (resource == RESOURCE_TIME ? rules.slowdown : 1));
  }
  return growth;
}

uint32_t growth_reach(const Growth *growth) {
  return growth->lengths.count > 0 ? (uint32_t)growth->lengths.items[growth->lengths.count - 1] : 0;
}

double growth_cost_at(const Growth *growth, double length) {
  const double *const lengths = growth->lengths.items;
  const double *const costs = growth->costs.items;
  const size_t last = growth->lengths.count - 1;
  for (size_t i = 0; i < last; i++) {
    if (length <= lengths[i + 1]) {
      const double along = log(length / lengths[i]) / log(lengths[i + 1] / lengths[i]);
      return costs[i] * pow(costs[i + 1] / costs[i], along);
    }
  }
  const double exponent = isnan(growth->exponent) ? 1 : growth->exponent;
  return growth->fixed_cost +
         fmax(costs[last] - growth->fixed_cost, 0) * pow(length / lengths[last], exponent);
}

uint32_t next_round_length(uint32_t length) {
  uint32_t step = 1;
  while (length / step >= 100) {
    step *= 10;
  }
  return (length / step + 1) * step;
}

uint32_t growth_largest_within(const Growth *growth, double limit, uint32_t longest) {
  uint32_t largest = 0;
  if (growth->lengths.count > 0 && growth->fixed_cost <= limit) {
    for (uint32_t length = (uint32_t)growth->lengths.items[0]; length <= longest;
         length = next_round_length(length)) {
      largest = growth_cost_at(growth, length) <= limit ? length : largest;
    }
  }
  return largest;
}
