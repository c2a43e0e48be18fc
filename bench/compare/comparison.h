// What differs between two runs, and the two side by side.
#ifndef HEADROOM_COMPARISON_H
#define HEADROOM_COMPARISON_H

#include "results/results.h"

typedef struct TimeChange {
  Key key;
  size_t style; // of its implementation or reader, for figures
  double old_ms;
  double new_ms;
  Estimate ratio; // new over old
} TimeChange;

typedef struct VerdictChange {
  Key key;
  Verdict old_verdict;
  Verdict new_verdict;
} VerdictChange;

typedef struct Changes {
  const Results *old_run;
  const Results *new_run;
  // Times of different machines cannot be compared, so each is then divided by its run's baseline:
  // the reference implementation, the plainest reader, or the two together.
  bool relative;
  LIST_OF(TimeChange) times;
  LIST_OF(VerdictChange) verdicts;
  Words caveats; // sentences in plain text
} Changes;

Changes find_changes(const Results *old_run, const Results *new_run);

// Stages COMPARISON.md, index.html and plots/.
void write_comparison(const Changes *changes, Output *output);

void print_changes(const Changes *changes);
void print_changes_json(const Changes *changes);

#endif
