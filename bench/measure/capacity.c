// A long input is costly to make, and so is a run far over a limit. So each try aims at the length
// where the costs so far would reach a limit.
#include "measure/capacity.h"

#include <math.h>

#include "measure/power_law.h"

enum { LENGTHS_A_DECADE = 10 };

// Noise can hide a rise of this share of a run's time, so the aim assumes at least so much.
static const double LEAST_RISE = 0.25;

typedef struct RunCost {
  double length;
  double ms;
  double kib;
} RunCost;

typedef LIST_OF(RunCost) RunCosts;

uint32_t capacity_length(size_t index) {
  static const double leading[] = {10, 12.5, 16, 20, 25, 32, 40, 50, 63, 80};
  const size_t decade = index / LENGTHS_A_DECADE;
  return (uint32_t)fmin(round(leading[index % LENGTHS_A_DECADE] * pow(10, (double)decade)),
                        UINT32_MAX);
}

// The latest run of at most half the last one's length. With none, the last one at length 0.
static RunCost clearly_shorter(RunCosts runs) {
  const RunCost last = runs.items[runs.count - 1];
  RunCost found = {.length = 0, .ms = last.ms, .kib = last.kib};
  FOR_EVERY(run, runs) {
    if (run.length <= last.length / 2) {
      found = run;
    }
  }
  return found;
}

static CostPoint time_of(RunCost run) { return (CostPoint){run.length, run.ms}; }
static CostPoint memory_of(RunCost run) { return (CostPoint){run.length, run.kib}; }

// Between 1 and 2; or `unknown`, until there are two times well above the fixed cost.
static double time_exponent(RunCosts runs, double unknown) {
  const RunCost last = runs.items[runs.count - 1];
  const RunCost earlier = clearly_shorter(runs);
  const double fixed_ms = quantile(MAP(Samples, run, runs, run.ms), 0);
  if (earlier.length == 0 || fmin(earlier.ms, last.ms) < 2 * fixed_ms) {
    return unknown;
  }
  const double exponent = power_law_between(time_of(earlier), time_of(last), fixed_ms).exponent;
  return fmin(fmax(exponent, 1), 2);
}

// It errs on the short side.
static double length_at_limit(RunCosts runs, Limits limits) {
  const RunCost last = runs.items[runs.count - 1];
  RunCost earlier = clearly_shorter(runs);
  earlier.ms = fmin(earlier.ms, (1 - LEAST_RISE) * last.ms);
  earlier.kib = fmin(earlier.kib, last.kib - MEMORY_ERROR_KIB);
  const PowerLaw time =
      power_law_of_exponent(time_of(earlier), time_of(last), time_exponent(runs, 2));
  const PowerLaw memory = power_law_of_exponent(memory_of(earlier), memory_of(last), 1);
  return fmin(power_law_length(time, limits.cpu_ms),
              power_law_length(memory, (double)limits.memory_kib));
}

static size_t index_of(Records records, const Record *record) {
  size_t index = 0;
  while (records.items[index] != record) {
    index++;
  }
  return index;
}

// Those up to the last that fits.
static RunCosts fitting_runs(Records records, const Record *fitting) {
  const size_t end = fitting != NULL ? index_of(records, fitting) + 1 : 0;
  RunCosts runs = {0};
  for (size_t i = 0; i < end; i++) {
    if (record_is_timed(records.items[i])) {
      APPEND(runs, (RunCost){.length = capacity_length(i),
                             .ms = median(records.items[i]->ms),
                             .kib = (double)record_peak_kib(records.items[i])});
    }
  }
  return runs;
}

// Unlike the aim, this assumes no growth that was not measured.
bool failure_was_expected(Records records, Limits limits) {
  const Capacity capacity = capacity_of(records, limits);
  const RunCosts runs = fitting_runs(records, capacity.fitting);
  if (runs.count == 0 || capacity.failing == NULL) {
    return false;
  }
  const RunCost last = runs.items[runs.count - 1];
  const RunCost earlier = clearly_shorter(runs);
  if (last.ms <= earlier.ms) {
    return false;
  }
  const PowerLaw time =
      power_law_of_exponent(time_of(earlier), time_of(last), time_exponent(runs, 1));
  return power_law_length(time, limits.cpu_ms) <
         capacity_length(index_of(records, capacity.failing));
}

const Record *next_for_capacity(Records records, Limits limits) {
  const Capacity capacity = capacity_of(records, limits);
  const RunCosts runs = fitting_runs(records, capacity.fitting);
  const double aim = runs.count > 0 ? length_at_limit(runs, limits) : 0;
  size_t index = capacity.fitting != NULL ? index_of(records, capacity.fitting) + 1 : 0;
  Records untried = {0};
  size_t within_aim = 0;
  for (; index < records.count && records.items[index] != capacity.failing; index++) {
    if (record_rank(records.items[index]) == 0) {
      APPEND(untried, records.items[index]);
      within_aim += capacity_length(index) <= aim;
    }
  }
  if (untried.count == 0) {
    return NULL;
  }
  // An aim past a length that fails is wrong, and then the rest is halved.
  const bool misses = capacity.failing != NULL && capacity_length(index) <= aim;
  return untried.items[misses ? untried.count / 2 : LARGER(within_aim, 1) - 1];
}
