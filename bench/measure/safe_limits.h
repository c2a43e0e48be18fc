// The time limits under which solutions get their expected verdicts, with a margin on each side.
// `limit` and the study both ask this, and it decides by the rule of `verify`.
#ifndef HEADROOM_SAFE_LIMITS_H
#define HEADROOM_SAFE_LIMITS_H

#include "measure/suite.h"

typedef struct Margins {
  double accept; // a safe limit is at least this many times the slowest accepted time
  double reject; // and at most the fastest rejected time over this
} Margins;

static const Margins USUAL_MARGINS = {.accept = 2, .reject = 1.5};

// Those of its package, or else the usual ones.
Margins margins_of(const Task *task);

// A clause, if its times are nearer to the limit than its package allows; or NULL.
const char *missed_margins(const SuiteResult *suite);

// Measures alone each run that misses the accepted margin, since a neighbour may have slowed it.
void settle_margins(const SuiteResult *suite);

// One end of a range of limits. Zeroed where nothing sets it.
typedef struct Bound {
  const char *solution;
  const Cell *run; // NULL in a results file
  double run_ms;
  double margin;
  double time_factor; // of the solution's language
  bool stopped;       // the run would have taken longer
  bool accepted;      // the solution must pass every test
} Bound;

typedef struct SafeLimits {
  Bound lower;
  Bound upper;
  const char *unfit;     // a solution that is not as expected under any limit that was tried
  const Cell *unfit_run; // the run that shows it; NULL in a results file
} SafeLimits;

// These are limits of the task, which a language's factor then multiplies.
double least_safe_ms(const SafeLimits *limits);
double most_safe_ms(const SafeLimits *limits); // infinite without an upper bound
bool has_safe_limit(const SafeLimits *limits);

// A clause that starts with a comma, or "" if it has none.
const char *mention_time_factor(Bound bound);

// Whether some time limit could give it another verdict than the one that is expected.
bool depends_on_limit(Expectation expected);

// For one program, from its results on `tests`, under whatever time limit they were taken. A test
// that it did not reach counts as no faster than the one that ended its run.
SafeLimits safe_limits_of(const Program *program, Cells results, Cases tests, Margins margins);

// Keeps only the limits that are safe for `other` too.
void narrow_limits(SafeLimits *limits, const SafeLimits *other);

#endif
