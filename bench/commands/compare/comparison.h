// What differs between two runs, and the two side by side.
#ifndef HEADROOM_COMPARISON_H
#define HEADROOM_COMPARISON_H

#include "commands/compare/drift.h"

typedef struct TimeChange {
  Key key;
  size_t style;     // of its implementation or reader, for figures
  bool first_shape; // its other shapes follow it
  bool same_sources;
  double old_ms;
  double new_ms;
  Estimate ratio;       // new over old
  double instructions;  // the same ratio of those, or NAN
  const char *baseline; // over which each time was taken, or NULL
} TimeChange;

typedef LIST_OF(TimeChange) TimeChanges;

typedef struct VerdictChange {
  Key key;
  Verdict old_verdict;
  Verdict new_verdict;
  const char *old_time; // on the worst input, as it is shown
  const char *new_time;
} VerdictChange;

typedef struct Changes {
  const Results *old_run;
  const Results *new_run;
  // Times of different machines cannot be compared, so each is then divided by its run's baseline:
  // the reference implementation, the plainest reader, or the two together.
  bool relative;
  Words settings; // that differ
  Drift drift;
  TimeChanges times;
  TimeChanges baselines; // if `relative`. Their ratios are of the machines, and show no change
  size_t too_few;        // rows that both runs timed, but too seldom
  LIST_OF(VerdictChange) verdicts;
} Changes;

// What two runs have in common, by their own records. The settings are those that move figures, and
// that both record and disagree on: "huge pages (always, then never)".
bool same_machine(const Results *old_run, const Results *new_run);
bool same_sources(const Results *old_run, const Results *new_run, Key key);
Words differing_settings(const Results *old_run, const Results *new_run);

Changes find_changes(const Results *old_run, const Results *new_run);

// "slower" or "faster" where the whole interval says so, and otherwise NULL.
const char *direction_of(const TimeChange *change);

// How far from 1 its ratio had to be for that, as a factor; and a quantile of that over all rows.
double resolution_of(const TimeChange *change);
double resolution_quantile(const Changes *changes, double fraction);

// A table under a sentence. Either may be empty.
typedef struct Section {
  const char *sentence;
  Table table;
} Section;

typedef LIST_OF(Section) Sections;

// What the terminal and the page both open with, and then how far to trust it. All is plain text.
Sections leading_sections(const Changes *changes);
Words caveats_of(const Changes *changes);

// What only the new run has: a row for each implementation, reader and shape.
Table additions_table(const Changes *changes);

Table changes_table(const Changes *changes, TimeChanges rows);
const char *ratio_name(const Changes *changes);
const char *change_name(const TimeChange *change);

// Stages COMPARISON.md, index.html and plots/.
void write_comparison(const Changes *changes, Output *output);

void print_changes(const Changes *changes);
const char *changes_json(const Changes *changes);

#endif
