// What follows from the rows: growth, capacity, crossings, and who is faster.
#ifndef HEADROOM_FINDINGS_H
#define HEADROOM_FINDINGS_H

#include "results/standing.h"

// An implementation's timed rows of one kind, by rising length.
Rows rows_by_length(const Results *results, const Outline *outline, Kind kind, const char *impl);

// The power of N that the kernel's time follows over its last two decades. NAN without two sizes.
double fitted_exponent(const Results *results, const Outline *outline, const char *impl);

// The largest input that was seen to fit both limits, and the next one tried. Either may be NULL.
typedef struct Fit {
  const Row *fitting;
  const Row *failing;
} Fit;

Fit find_capacity(const Results *results, const Outline *outline, const char *impl);

// "time", "memory" or "time and memory"; NULL for a row that fits.
const char *limits_missed(const Row *row, Limits limits);

// Which of two kernels leads over which lengths, as a sentence. NULL without two common sizes.
const char *describe_crossings(const Results *results, const Outline *outline, const char *first,
                               const char *second);

// The counts of a kernel or a reader, at whatever length they were taken. NULL if there are none.
const Row *find_counts(const Results *results, const Outline *outline, const char *impl,
                       const char *reader);
double per_value(const Row *counts, Event event);
const char *show_per_value(const Row *counts, Event event);

// A line of plain text for each pair, kernel or reader that gave a wrong answer or crashed.
Words describe_failures(const Results *results);

// Whether the whole interval of the ratio says so.
bool clearly_faster(const Row *faster, const Row *slower);

// "3.10× (2.95 to 3.21)"
const char *show_ratio(Estimate ratio);

// In Markdown, whichever way it came out: "`b` is 3.10× (2.95 to 3.21) as fast as `a`".
const char *describe_contest(const Row *baseline, const Row *challenger);

// A name in Markdown: as code where that is safe, and otherwise escaped.
const char *show_name(const char *name);

#endif
