#include "gate/rules.h"

#include <math.h>

double tally_ratio(Tally tally) {
  return (double)tally.instructions[TREE] / (double)tally.instructions[BASE];
}

bool instructions_rose(Tally tally) {
  return 100 * tally.instructions[TREE] > (100 + INSTRUCTION_PERCENT) * tally.instructions[BASE];
}

double growth_exponent(Tally small, Tally large, Side side) {
  return log((double)large.instructions[side] / (double)small.instructions[side]) /
         log((double)large.length / small.length);
}

// A factor of log N adds about 0.1. Dropping a fixed cost steepens the curve too, but is no loss.
bool growth_steepened(Tally small, Tally large) {
  return instructions_rose(large) &&
         growth_exponent(small, large, TREE) > growth_exponent(small, large, BASE) + 0.25;
}

double memory_rise(const Samples peaks[SIDES]) { return median(peaks[TREE]) - median(peaks[BASE]); }

// Every run must agree, or a program that hovers at the limit would cross it by chance.
bool memory_crossed(const Samples peaks[SIDES], uint64_t limit_kib) {
  return quantile(peaks[BASE], 1) <= (double)limit_kib &&
         quantile(peaks[TREE], 0) > (double)limit_kib;
}

bool time_fell(Estimate ratio) { return ratio.high < 1 - GAIN_PERCENT / 100.0; }

Pace judge_pace(Samples ratios) {
  enum { BATCH = 6, MOST_PAIRS = 60, MOST_WHEN_SUSPECT = 150 }; // six give a 95% interval
  if (ratios.count == 0 || ratios.count % BATCH != 0) {
    return PACE_OPEN;
  }
  const double line = 1 + TIME_PERCENT / 100.0;
  const Estimate ratio = median_estimate(ratios);
  if (ratio.low > line) {
    return PACE_SLOWER;
  }
  if (ratio.high <= line) {
    return PACE_FINE;
  }
  const size_t most = ratio.value > line ? MOST_WHEN_SUSPECT : MOST_PAIRS;
  return ratios.count < most ? PACE_OPEN : PACE_UNCLEAR;
}
