#include "measure/growth.h"

#include <math.h>

#include "measure/power_law.h"

enum {
  HALVINGS = 12,
  FITTED_POINTS = 4, // the longest: small inputs sit in cache, and would flatter the exponent
  ROUNDS_SECONDS = 2,
};
static const double LONGEST_RUN_MS = 500;

// Two stretches of a few seconds on one shared machine agree to within this, 19 times in 20. No
// interval from inside one stretch can show it.
static const double DRIFT = 1.33;

double cell_cost(const Cell *cell, Resource resource) {
  return resource == RESOURCE_TIME ? cell_ms(cell) : (double)record_peak_kib(&cell->record);
}

double limit_on(Resource resource, Limits limits) {
  return resource == RESOURCE_TIME ? limits.cpu_ms : (double)limits.memory_kib;
}

// False if no greater length is worth trying.
static bool add_point(Cells *points, const Cell *model, uint32_t length) {
  const Case *const test = task_case(model->task, model->test->shape, length, FIRST_SEED);
  if (!program_takes(model->task, model->program, test)) {
    return true;
  }
  Rules rules = without_recall(model->rules);
  rules.stop_ms = fmin(rules.stop_ms, LONGEST_RUN_MS * rules.slowdown);
  Cell *const point = sampled(cell_on(model->task, model->program, test, rules));
  point->quota = INTERVAL_SAMPLES;
  APPEND(*points, point);
  return point->record.status == STATUS_OK;
}

static CostPoint point_of(const Growth *growth, size_t index) {
  return (CostPoint){growth->lengths.items[index], growth->costs.items[index]};
}

// Below `noise`, a difference between two runs is the instrument's.
static void fit(Growth *growth, double noise) {
  // The median of the first few, since any one of them may be a fluke.
  growth->fixed_cost = fmin(
      growth->costs.items[0],
      median((Samples){.items = growth->costs.items, .count = growth->costs.count < 3 ? 1 : 3}));
  CostPoints points = {0};
  for (size_t i = growth->costs.count; i-- > 0 && points.count < FITTED_POINTS;) {
    if (growth->costs.items[i] - growth->fixed_cost < fmax(noise, growth->fixed_cost / 2)) {
      break;
    }
    APPEND(points, point_of(growth, i));
  }
  if (points.count >= 2) {
    growth->exponent = power_law_fit(points, growth->fixed_cost).exponent;
  }
}

Growth measure_growth(const Cell *model, uint32_t longest, Resource resource) {
  const uint32_t shortest = model->task->length.statement.min;
  Cells points = {0};
  bool going = add_point(&points, model, shortest);
  for (uint32_t halvings = HALVINGS + 1; going && halvings-- > 0;) {
    going = longest >> halvings <= shortest || add_point(&points, model, longest >> halvings);
  }
  if (resource == RESOURCE_TIME) {
    sample(points, (Plan){.seconds = ROUNDS_SECONDS});
  }
  Growth growth = {.resource = resource, .exponent = NAN};
  FOR_EVERY(point, points) {
    if (point->record.status == STATUS_OK) {
      APPEND(growth.lengths, point->test->length);
      APPEND(growth.costs, cell_cost(point, resource));
    }
  }
  if (growth.costs.count > 0) {
    fit(&growth, resource == RESOURCE_TIME ? CPU_ERROR_MS * model->rules.slowdown
                                           : (double)MEMORY_ERROR_KIB);
  }
  return growth;
}

uint32_t growth_reach(const Growth *growth) {
  return growth->lengths.count > 0 ? (uint32_t)growth->lengths.items[growth->lengths.count - 1] : 0;
}

double growth_cost_at(const Growth *growth, double length) {
  const size_t last = growth->lengths.count - 1;
  for (size_t i = 0; i < last; i++) {
    if (length <= growth->lengths.items[i + 1]) {
      return power_law_cost(power_law_between(point_of(growth, i), point_of(growth, i + 1), 0),
                            length);
    }
  }
  const PowerLaw beyond = {.fixed_cost = growth->fixed_cost,
                           .exponent = isnan(growth->exponent) ? 1 : growth->exponent,
                           .anchor = point_of(growth, last)};
  return power_law_cost(beyond, length);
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
      if (growth_cost_at(growth, length) <= limit) {
        largest = length;
      }
    }
  }
  return largest;
}

Range growth_capacity(const Growth *growth, double limit, uint32_t longest) {
  const double doubt =
      growth->resource == RESOURCE_TIME ? DRIFT : 1 + (double)MEMORY_ERROR_KIB / limit;
  // Each end is rounded outwards.
  const uint32_t most = growth_largest_within(growth, limit * doubt, longest);
  return (Range){growth_largest_within(growth, limit / doubt, longest),
                 most > 0 ? SMALLER(next_round_length(most), longest) : 0};
}
