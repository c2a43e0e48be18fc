// Which of a few programs is fastest on its worst input, and by how much.
#ifndef HEADROOM_RACE_H
#define HEADROOM_RACE_H

#include "measure/sampler.h"

typedef struct Competitor {
  const char *name; // as it was typed
  size_t place;     // on the command line, from 0
  const Program *program;
  Cells cells;         // on each of the race's inputs; NULL for one that it never reached
  Cells finals;        // on those that are some competitor's worst
  const Cell *stopped; // a run after which it took no further part, or NULL
} Competitor;

typedef LIST_OF(Competitor) Competitors;

typedef struct Race {
  const Task *task;
  Competitors competitors;
  Cases checks; // for answers only
  Cases inputs;
  double seconds;       // to spend on timing, or 0 for the usual
  double usual_seconds; // which slow programs may overrun, to get an interval; or 0 for seven
  bool spares_slow;     // one that is slow and far behind is then timed only once

  const Cell *wrong;
  const Competitor *at_fault;
  const Competitor *leader;
  const Competitor *runner_up; // NULL for a single competitor
  bool decided;                // the leader has won
} Race;

// Checks every answer first. If one is wrong, it sets `wrong` and `at_fault` and times nothing. A
// single competitor is only surveyed.
void race_run(Race *race);

// The last stage alone, for competitors whose `finals` are set. `seed` is a plan's.
void race_final(Race *race, double seconds, uint64_t seed);

// The first's time over the second's, each on its worst input. Where one was stopped, it is only a
// bound.
Estimate worst_case_ratio(const Competitor *first, const Competitor *second);

// The same on one of the inputs. Its value is NAN unless both were timed there.
Estimate ratio_on(const Competitor *first, const Competitor *second, size_t input);

// What a competitor's figures on an input come from, or NULL; and the slowest of those.
const Cell *runs_on(const Competitor *competitor, size_t input);
const Cell *worst_runs(const Competitor *competitor);

// Whether its run was cut short, so that its time is only a bound.
static inline bool was_cut_off(const Competitor *competitor) {
  return competitor->stopped != NULL && !record_is_timed(&competitor->stopped->record);
}

// A ratio of worst_case_ratio or ratio_on; or "" if nothing is known of it.
const char *show_bounded(Estimate ratio);
// "A: NAME" for each.
void print_competitors(Competitors competitors);
const char *letter_of(const Competitor *competitor);
// What is timed, in a sentence.
const char *describe_timing(const Race *race);
// That it timed its competitors on.
Cases timed_work(const Race *race);

void print_race(const Race *race);
json_t *race_json(const Race *race);
const char *race_figure(const Race *race);

#endif
