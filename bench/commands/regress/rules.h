// Where the gate draws its lines. Nothing here measures.
#ifndef HEADROOM_RULES_H
#define HEADROOM_RULES_H

#include "measure/sampler.h"

typedef enum Side { BASE, TREE, SIDES } Side;

enum {
  INSTRUCTION_PERCENT = 2,
  LIBRARY_PERCENT = 5, // of the instructions in shared code, less those that read and write
  TIME_PERCENT = 10,
  GAIN_PERCENT = 5,
  LIMIT_RUNS = 10,  // of a default program, on its slowest input
  SMALL_LENGTH = 9, // every length up to this has its answers checked
};
static const double MEMORY_RISE_KIB = 512;

// Starting a program costs a few more or fewer instructions with its environment.
enum { START_UP_NOISE = 2000 };

// A library that takes this share of the time limit to start, as <iostream> may, is no loss.
static const double START_UP_SHARE = 0.0005;
static const double INSTRUCTIONS_A_MS = 3e6;

// A rise in shared code must also be this share of the whole program.
static const double LEAST_LIBRARY_SHARE = 0.001;

// An input that costs less than this share of the costliest is minor.
static const double MINOR_SHARE = 0.1;

static const double TIME_LINE = 1 + (double)TIME_PERCENT / 100;

// Instructions of both sides on one input.
typedef struct CountPair {
  uint32_t length;
  uint64_t instructions[SIDES]; // 0 if nothing was counted
} CountPair;

typedef LIST_OF(CountPair) CountPairs;

double count_ratio(CountPair pair);
bool instructions_rose(CountPair pair);

// The counts of both sides on one input, each taken several times. A program that seeds itself from
// the clock has another count in each run.
typedef struct CountSeries {
  Samples instructions[SIDES];
} CountSeries;

void series_add(CountSeries *series, CountPair pair);
uint64_t series_mean(const CountSeries *series, Side side);

// Whether two counts of one program on one input are the same, but for a path's length and such.
bool same_count(double first, double second);
bool series_varies(const CountSeries *series);

// Tree less base, with bounds that chance passes in about one look of a thousand.
Estimate series_rise(const CountSeries *series);

// Whether the mean rise is above `allowed`, in instructions. It is RATIO_OPEN until the count is
// known to repeat, or has been taken often enough.
RatioTest test_rise(const CountSeries *series, double allowed);

// The x of "grows as N^x".
double growth_exponent(CountPair small, CountPair large, Side side);
bool growth_steepened(CountPair small, CountPair large);

// By how much a peak must move to have changed.
double memory_line_kib(uint64_t before_kib, bool is_counted);

// Each takes both sides' peaks, in KiB, from repeated runs.
double memory_rise(const Samples peaks[SIDES]);
bool memory_crossed(const Samples peaks[SIDES], uint64_t limit_kib);

// Whether the whole interval of a ratio of CPU times, tree over base, shows a gain.
bool time_fell(Estimate ratio);

#endif
