// One line of the gate's table: a program on both sides, what was measured of it, and what is wrong
// with it.
#ifndef HEADROOM_DUEL_H
#define HEADROOM_DUEL_H

#include "gate/rules.h"

typedef enum Check {
  CHECK_ANSWER,
  CHECK_LIMIT,
  CHECK_GROWTH,
  CHECK_INSTRUCTIONS,
  CHECK_MEMORY,
  CHECK_TIME,
} Check;

typedef struct Finding {
  Check check;
  const char *text;
} Finding;

// A duel's figures on one shape. What was not measured stays zero.
typedef struct Figures {
  const char *shape;
  bool comparable;       // both sides answered rightly at full length
  uint32_t count_length; // at which valgrind can be expected to finish, or 0
  double base_ms;        // one cold run, to size the timed ones by
  Tally small;
  Tally large;
  uint64_t peak_kib[SIDES];
  Estimate time; // tree over base
  size_t pairs;
  bool time_unclear;
} Figures;

// From worst to best, as the table is sorted.
typedef enum Ruling {
  RULING_FAIL,
  RULING_ACCEPTED,
  RULING_NEW,
  RULING_REMOVED,
  RULING_FASTER,
  RULING_OK,
  RULING_SKIPPED,
} Ruling;

typedef struct Duel Duel;
typedef LIST_OF(Duel) Duels;

struct Duel {
  const char *name; // PROBLEM/NAME, or PROBLEM/read/NAME
  const Duels *peers;
  const Task *tasks[SIDES]; // NULL on a side that lacks it. The tree's gives the cases.
  const Program *programs[SIDES];
  uint32_t length; // the largest that both sides serve
  bool countable;
  const char *skipped; // why, or NULL
  const char *excuse;  // the reason given for accepting its slowdown, or NULL
  LIST_OF(Figures) shapes;
  LIST_OF(Finding) findings;
};

// One side's program, for the sampler.
Subject *duel_subject(const Duel *duel, Side side, const Case *test);

// Keeps the first finding of each check: the second shape would mostly repeat it.
void duel_fault(Duel *duel, Check check, const char *text);
bool duel_has_fault(const Duel *duel, Check check);

// Whether it has findings, and only of the kinds that can be accepted.
bool duel_is_excusable(const Duel *duel);

Ruling duel_ruling(const Duel *duel);
extern const char *const ruling_names[], *const check_names[];

// The shape that fares worst by `measure`, which gives NAN for what was not measured. NULL if none.
const Figures *duel_worst(const Duel *duel, double (*measure)(const Figures *));
double instruction_ratio(const Figures *figures);
double time_ratio(const Figures *figures);
double peak_rise(const Figures *figures);

void sort_worst_first(Duels duels);

// A ratio as a change: +3.0%
const char *show_change(double ratio);

#endif
