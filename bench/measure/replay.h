// A verdict changes only where the limit passes the time of a run. So one program's runs can be
// judged again under a limit in each gap between those times. Limits here are the program's own.
#ifndef HEADROOM_REPLAY_H
#define HEADROOM_REPLAY_H

#include "measure/suite.h"

// A run, and a copy of it that can be judged under any time limit.
typedef struct Replay {
  const Cell *run;
  Cell *copy;
  double ms;    // under a lower limit it is TLE
  bool stopped; // it is taken to have passed in that time
} Replay;

typedef LIST_OF(Replay) Replays;

// In the order of the tests. Small generated ones are left out if they pass, as `verify` has none.
Replays replays_of(Cells results, Cases tests);

// Its verdict stays the same whatever the problem's limit.
bool has_own_limit(const Replay *replay);

// Nothing is known of the limits above this. It is infinite if no run was stopped.
double first_stop_ms(Replays replays);

// The copies, which keep this limit until the next call.
Cells results_under(Replays replays, double limit_ms);

// The limits between the times of two runs. NULL is no end.
typedef struct Gap {
  const Replay *below;
  const Replay *above;
} Gap;

typedef LIST_OF(Gap) Gaps;

// From the lowest up. One that is narrower than the clock's error decides nothing.
Gaps gaps_between(Replays replays);
double middle_of(Gap gap);

// The runs between two gaps, from the fastest up; at least one. If the grade of some group changes
// there, those of the other groups are left out.
Replays deciding_runs(Replays replays, Gap low, Gap high);

#endif
