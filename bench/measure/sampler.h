// The one loop that takes timed samples. Each round runs the cells that are due, in a new random
// order, and a cell drops out once its question is settled.
#ifndef HEADROOM_SAMPLER_H
#define HEADROOM_SAMPLER_H

#include "measure/worst.h"

typedef struct Plan {
  // Each cell's samples are spread evenly over this many rounds, or with 0 taken at once.
  // Cells whose counts divide each other share their rounds.
  uint32_t rounds;
  double seconds; // after which no round begins, or 0
  bool shows_progress;
  uint64_t seed; // of the order, or 0 for a new one
} Plan;

// The rounds of a plan fall into this many passes. A cell with as many samples is in each.
enum { PASSES = INTERVAL_SAMPLES };

// Only outside the pool. A cell that needs more samples than a screening or the store gave it,
// or that is in doubt, starts again.
void sample(Cells cells, Plan plan);

// Its first run, by the screening of its rules. It may be in the pool.
void screen(Cell *cell);

// Whether it was screened, and its verdict might be another without its neighbours.
bool is_in_doubt(const Cell *cell);

// The cell, after the runs that it needs by itself.
Cell *sampled(Cell *cell);

// Gives a cell that was screened new runs in place of that one.
void measure_alone(Cell *cell);

// A winner must be ahead by this factor, with its whole interval.
static const double WINNING_MARGIN = 1.02;

// A shared machine's changes of speed, or one busy neighbour, move a time by up to this factor.
static const double CLEAR_FACTOR = 2;

// Does the program fit its limits? Its peers are its other cases. Only the runs that could change
// the verdict are repeated.
Question until_verdict;

// Is a ratio above `line`, or not?
typedef enum RatioTest { RATIO_OPEN, RATIO_NOT_ABOVE, RATIO_ABOVE, RATIO_UNCLEAR } RatioTest;
RatioTest test_ratio(Samples ratios, double line);

// Samples the two until that is settled, or one fails, and gives the ratio of each round. `seed` is
// a plan's. Unless `patience_ms` is 0, it gives up at the first look after that much CPU time; or
// after three times as much, if the ratio seems to be above the line.
Samples sample_ratio(Cell *numerator, Cell *denominator, double line, uint64_t seed,
                     double patience_ms);

#endif
