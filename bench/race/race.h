// Which of a few programs is fastest on its worst input, and by how much.
#ifndef HEADROOM_RACE_H
#define HEADROOM_RACE_H

#include "measure/sampler.h"

// A winner must be ahead by this factor, with its whole interval.
static const double WINNING_MARGIN = 1.02;

typedef struct Racer {
  const char *name; // as it was typed
  const Program *program;
  Subjects subjects;      // on each of the race's inputs; NULL for one that it never reached
  Subjects finals;        // on those that are some racer's worst
  const Subject *stopped; // a run that was cut short, or NULL
} Racer;

typedef LIST_OF(Racer) Racers;

typedef struct Race {
  const Task *task;
  Racers racers;
  Cases checks; // for answers only
  Cases inputs;
  double seconds;       // to spend on timing, or 0 for the usual
  double usual_seconds; // which slow programs may overrun, to get an interval; or 0 for seven
  const Subject *wrong;
  const Racer *at_fault;
  const Racer *leader;
  const Racer *runner_up;
  bool decided; // the leader has won
} Race;

// Checks every answer first. If one is wrong, it sets `wrong` and `at_fault` and times nothing. A
// single racer is only surveyed.
void race_run(Race *race);

// The last stage alone, for racers whose `finals` are set. `seed` is a plan's.
void race_final(Race *race, double seconds, uint64_t seed);

// The first's time over the second's, each on its worst input. Where one was stopped, it is only a
// bound.
Estimate worst_case_ratio(const Racer *first, const Racer *second);

// The same on one of the inputs. Its value is NAN unless both were timed there.
Estimate ratio_on(const Racer *first, const Racer *second, size_t input);

// What a racer's figures on an input come from, or NULL; and the slowest of those.
const Subject *runs_on(const Racer *racer, size_t input);
const Subject *worst_runs(const Racer *racer);

// For one input, however often a kernel went over it.
double ms_per_input(const Subject *subject);

void print_race(const Race *race);
const char *race_json(const Race *race);
const char *race_figure(const Race *race);

#endif
