// How a pair stands against the limits, over all the max-size shapes that it ran on.
#ifndef HEADROOM_STANDING_H
#define HEADROOM_STANDING_H

#include "results/results.h"

typedef struct Standing {
  Key key;          // of the pair
  const Row *worst; // its slowest shape, or the one that failed; NULL if it was not asked for
  Verdict verdict;
  uint64_t peak_kib;
} Standing;

typedef LIST_OF(Standing) Standings;

Standing standing_of(const Results *results, const Outline *outline, const char *impl,
                     const char *reader);

// Every pair that the study asked for, implementation by implementation.
Standings standings_of(const Results *results, const Outline *outline);

// Whether it has a verdict: it was asked for, and this CPU could run it.
bool standing_judged(const Standing *standing);

// The verdict, "skipped" or "not measured".
const char *standing_label(const Standing *standing);

// A row's median, or why it has none: "4.56 ms", "more than 250 ms", "skipped".
const char *show_row_time(const Outline *outline, const Row *row);

#endif
