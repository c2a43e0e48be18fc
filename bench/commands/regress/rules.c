#include "commands/regress/rules.h"

#include <math.h>

#include "measure/power_law.h"

double count_ratio(CountPair pair) {
  return (double)pair.instructions[TREE] / (double)pair.instructions[BASE];
}

bool instructions_rose(CountPair pair) {
  return 100 * pair.instructions[TREE] > (100 + INSTRUCTION_PERCENT) * pair.instructions[BASE];
}

void series_add(CountSeries *series, CountPair pair) {
  for (Side side = BASE; side < SIDES; side++) {
    APPEND(series->instructions[side], (double)pair.instructions[side]);
  }
}

uint64_t series_mean(const CountSeries *series, Side side) {
  const Samples counts = series->instructions[side];
  return (uint64_t)(SUM(double, count, counts, count) / (double)counts.count);
}

bool same_count(double first, double second) {
  return fabs(first - second) <= fmax(START_UP_NOISE / 4.0, first / 10000);
}

bool series_varies(const CountSeries *series) {
  for (Side side = BASE; side < SIDES; side++) {
    const Samples counts = series->instructions[side];
    if (counts.count > 1 && !same_count(quantile(counts, 0), quantile(counts, 1))) {
      return true;
    }
  }
  return false;
}

// Counts that vary are looked at only after these numbers of runs. With each come Student's t for
// 99.9% and for 97.5% on one side.
typedef struct Look {
  size_t runs;
  double sure;
  double likely;
} Look;

static const Look looks[] = {{.runs = 4, .sure = 10.21, .likely = 3.18},
                             {.runs = 8, .sure = 4.79, .likely = 2.36},
                             {.runs = 16, .sure = 3.73, .likely = 2.13},
                             {.runs = 32, .sure = 3.37, .likely = 2.04}};

static const Look *const last_look = &looks[COUNT_OF(looks) - 1];

static const Look *latest_look(const CountSeries *series) {
  const Look *look = looks;
  while (look < last_look && look[1].runs <= series->instructions[BASE].count) {
    look++;
  }
  return look;
}

// The standard error of the mean rise.
static double rise_error(const CountSeries *series) {
  if (!series_varies(series)) {
    return 0;
  }
  const double runs = (double)series->instructions[BASE].count;
  double squares = 0;
  for (Side side = BASE; side < SIDES; side++) {
    const double mean = (double)series_mean(series, side);
    squares += SUM(double, count, series->instructions[side], pow(count - mean, 2));
  }
  return sqrt(squares / (runs - 1) / runs);
}

Estimate series_rise(const CountSeries *series) {
  const double rise = (double)series_mean(series, TREE) - (double)series_mean(series, BASE);
  const double margin = latest_look(series)->sure * rise_error(series);
  return (Estimate){.value = rise, .low = rise - margin, .high = rise + margin};
}

// An alarm needs the wider bounds. Stopping without one cannot raise a false one.
RatioTest test_rise(const CountSeries *series, double allowed) {
  const size_t runs = series->instructions[BASE].count;
  const Look *const look = latest_look(series);
  if (runs < 2 || (series_varies(series) && runs != look->runs)) {
    return RATIO_OPEN;
  }
  const Estimate rise = series_rise(series);
  if (rise.low > allowed) {
    return RATIO_ABOVE;
  }
  const double likely_most = rise.value + look->likely * rise_error(series);
  if (likely_most <= allowed) {
    return RATIO_NOT_ABOVE;
  }
  // With no sign of a loss, it is enough to rule out one that the time check would look for.
  const double gross = (double)series_mean(series, BASE) * (TIME_LINE - 1);
  const bool unsuspected = look > looks && rise.value <= allowed && likely_most <= gross;
  return unsuspected || look == last_look ? RATIO_UNCLEAR : RATIO_OPEN;
}

double growth_exponent(CountPair small, CountPair large, Side side) {
  const CostPoint first = {small.length, (double)small.instructions[side]};
  const CostPoint second = {large.length, (double)large.instructions[side]};
  return power_law_between(first, second, 0).exponent;
}

// A factor of log N adds about 0.1. Dropping a fixed cost steepens the curve too, but is no loss.
bool growth_steepened(CountPair small, CountPair large) {
  return instructions_rose(large) &&
         growth_exponent(small, large, TREE) > growth_exponent(small, large, BASE) + 0.25;
}

// What valgrind cannot count may collect garbage, or compile as it runs, and so peak differently
// each time.
double memory_line_kib(uint64_t before_kib, bool is_counted) {
  return is_counted ? MEMORY_RISE_KIB : fmax(MEMORY_RISE_KIB, (double)before_kib / 10);
}

double memory_rise(const Samples peaks[SIDES]) { return median(peaks[TREE]) - median(peaks[BASE]); }

// Every run must agree, or a program that hovers at the limit would cross it by chance.
bool memory_crossed(const Samples peaks[SIDES], uint64_t limit_kib) {
  const Limits limits = {.memory_kib = limit_kib};
  return memory_verdict((uint64_t)quantile(peaks[BASE], 1), limits) != VERDICT_MLE &&
         memory_verdict((uint64_t)quantile(peaks[TREE], 0), limits) == VERDICT_MLE;
}

bool time_fell(Estimate ratio) { return ratio.high < 1 - (double)GAIN_PERCENT / 100; }
