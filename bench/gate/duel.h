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

// A fault or a gain.
typedef struct Finding {
  Check check;
  const char *text;
  const Figures *figures; // that it speaks of, or NULL
} Finding;

typedef LIST_OF(Finding) Findings;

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
  const char *name; // PROBLEM/NAME, PROBLEM/read/NAME or PROBLEM/default
  const Duels *peers;
  const Task *tasks[SIDES]; // NULL on a side that lacks it. The tree's gives the cases.
  const Program *programs[SIDES];
  uint32_t length; // the largest that both sides serve
  bool countable;
  bool eludes_valgrind;    // what this CPU runs is not, or may not be, what is counted
  bool unchanged;          // both sides run the same machine code
  const char *skipped;     // why, or NULL
  const char *excuse;      // the reason given for accepting its slowdown, or NULL
  LIST_OF(Figures) shapes; // the timing shape first
  Findings findings;
  Findings gains;
};

// One side's program, for the sampler.
Subject *duel_subject(const Duel *duel, Side side, const Case *test);

// Each keeps one finding for a check: the largest, or of those without figures the first.
void duel_fault(Duel *duel, Finding finding);
void duel_gain(Duel *duel, Finding finding);

// The first of that check, or NULL.
const Finding *finding_of(Findings findings, Check check);
bool duel_has_fault(const Duel *duel, Check check);

// Whether it has findings, and only of the kinds that can be accepted.
bool duel_is_excusable(const Duel *duel);

Ruling duel_ruling(const Duel *duel);
extern const char *const ruling_names[], *const check_names[];

// What a check saw, tree against base: a ratio, or for memory a rise in KiB. NAN if nothing.
double measured_change(const Figures *figures, Check check);

// The shape that fares worst in a check, or NULL if none was measured.
const Figures *duel_worst(const Duel *duel, Check check);

void sort_worst_first(Duels duels);

// +512 KiB
const char *show_rise(double kib);

#endif
