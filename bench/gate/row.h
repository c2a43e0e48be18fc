// One line of the gate's table: a program on both sides, what was measured of it, and what is wrong
// with it.
#ifndef HEADROOM_GATE_ROW_H
#define HEADROOM_GATE_ROW_H

#include "gate/rules.h"

typedef enum Check {
  CHECK_ANSWER,
  CHECK_LIMIT,
  CHECK_GROWTH,
  CHECK_INSTRUCTIONS,
  CHECK_MEMORY,
  CHECK_TIME,
} Check;

// A row's figures on one shape. What was not measured stays zero.
typedef struct Figures {
  const char *shape;
  bool comparable;       // both sides answered rightly at full length
  uint32_t count_length; // at which valgrind can be expected to finish, or 0
  double base_ms;        // one cold run, to size the timed ones by
  double longest_ms;     // of either side
  CountPair small;
  CountPair large;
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
typedef enum RowResult {
  RESULT_FAIL,
  RESULT_ACCEPTED,
  RESULT_NEW,
  RESULT_REMOVED,
  RESULT_FASTER,
  RESULT_OK,
  RESULT_SKIPPED,
} RowResult;

typedef struct GateRow GateRow;
typedef LIST_OF(GateRow) GateRows;

struct GateRow {
  const char *name; // PROBLEM/NAME, PROBLEM/read/NAME or PROBLEM/default
  const GateRows *peers;
  const Task *tasks[SIDES]; // NULL on a side that lacks it. The tree's gives the cases.
  const Program *programs[SIDES];
  uint32_t length; // the largest that both sides serve
  bool countable;
  bool needs_timing;       // what this CPU runs is not, or may not be, what is counted
  bool unchanged;          // both sides run the same machine code
  const char *skipped;     // why, or NULL
  const char *excuse;      // the reason given for accepting its slowdown, or NULL
  LIST_OF(Figures) shapes; // the timing shape first
  Findings findings;
  Findings gains;
};

// One side's program, for the sampler.
Subject *row_subject(const GateRow *row, Side side, const Case *test);

// Each keeps one finding for a check: the largest, or of those without figures the first.
void row_fault(GateRow *row, Finding finding);
void row_gain(GateRow *row, Finding finding);

// The first of that check, or NULL.
const Finding *finding_of(Findings findings, Check check);
bool row_has_fault(const GateRow *row, Check check);

// Whether it has findings, and only of the kinds that can be accepted.
bool row_is_excusable(const GateRow *row);

RowResult row_result(const GateRow *row);
extern const char *const result_names[], *const check_names[];

// What a check saw, tree against base: a ratio, or for memory a rise in KiB. NAN if nothing.
double measured_change(const Figures *figures, Check check);

// The shape that fares worst in a check, or NULL if none was measured.
const Figures *row_worst(const GateRow *row, Check check);

void sort_worst_first(GateRows rows);

// +512 KiB
const char *show_rise(double kib);

#endif
