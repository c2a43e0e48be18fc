// One line of the gate's table: a subject, what was measured of it, and what is wrong with it.
#ifndef HEADROOM_ROW_H
#define HEADROOM_ROW_H

#include "gate/listing.h"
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

// A subject's figures on one shape. What was not measured stays zero.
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
typedef enum Status {
  STATUS_FAIL,
  STATUS_ACCEPTED,
  STATUS_NEW,
  STATUS_REMOVED,
  STATUS_FASTER,
  STATUS_OK,
  STATUS_SKIPPED,
} Status;

typedef struct Row {
  Subject subject;
  bool in_side[SIDES];
  bool countable;
  const char *skipped; // why, or NULL
  const char *excuse;  // the reason given for accepting its slowdown, or NULL
  LIST_OF(Figures) shapes;
  LIST_OF(Finding) findings;
} Row;

typedef LIST_OF(Row) Rows;

// Keeps the first finding of each check: the second shape would mostly repeat it.
void row_fault(Row *row, Check check, const char *text);
bool row_has_fault(const Row *row, Check check);

// Whether it has findings, and only of the kinds that can be accepted.
bool row_is_excusable(const Row *row);

Status row_status(const Row *row);
const char *status_name(Status status);
const char *check_name(Check check);

// The shape that fares worst by `measure`, which gives NAN for what was not measured. NULL if none.
const Figures *row_worst(const Row *row, double (*measure)(const Figures *));
double instruction_ratio(const Figures *figures);
double time_ratio(const Figures *figures);
double peak_rise(const Figures *figures);

void sort_worst_first(Rows rows);

// A ratio as a change: +3.0%
const char *show_change(double ratio);

#endif
