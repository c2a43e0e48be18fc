#include "gate/rules.h"

#include <math.h>

double count_ratio(CountPair pair) {
  return (double)pair.instructions[TREE] / (double)pair.instructions[BASE];
}

bool instructions_rose(CountPair pair) {
  return 100 * pair.instructions[TREE] > (100 + INSTRUCTION_PERCENT) * pair.instructions[BASE];
}

bool instructions_fell(CountPair pair) {
  return 100 * pair.instructions[TREE] < (100 - GAIN_PERCENT) * pair.instructions[BASE];
}

double growth_exponent(CountPair small, CountPair large, Side side) {
  return log((double)large.instructions[side] / (double)small.instructions[side]) /
         log((double)large.length / small.length);
}

// A factor of log N adds about 0.1. Dropping a fixed cost steepens the curve too, but is no loss.
bool growth_steepened(CountPair small, CountPair large) {
  return instructions_rose(large) &&
         growth_exponent(small, large, TREE) > growth_exponent(small, large, BASE) + 0.25;
}

double memory_rise(const Samples peaks[SIDES]) { return median(peaks[TREE]) - median(peaks[BASE]); }

// Every run must agree, or a program that hovers at the limit would cross it by chance.
bool memory_crossed(const Samples peaks[SIDES], uint64_t limit_kib) {
  const Limits limits = {.memory_kib = limit_kib};
  return memory_verdict((uint64_t)quantile(peaks[BASE], 1), limits) != VERDICT_MLE &&
         memory_verdict((uint64_t)quantile(peaks[TREE], 0), limits) == VERDICT_MLE;
}

bool time_fell(Estimate ratio) { return ratio.high < 1 - (double)GAIN_PERCENT / 100; }
