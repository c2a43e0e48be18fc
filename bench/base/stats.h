// Medians, intervals and fits. The same samples always give the same figures.
#ifndef HEADROOM_STATS_H
#define HEADROOM_STATS_H

#include <stdbool.h>

#include "base/list.h"

// No 95% interval comes from fewer samples.
enum { INTERVAL_SAMPLES = 6 };

// A question that is settled as samples come is looked at after every INTERVAL_SAMPLES, up to this.
enum { LAST_LOOK = 150 };

// A value with its 95% interval.
typedef struct Estimate {
  double value;
  double low;
  double high;
  bool rough; // the samples were too few for one, and `low` to `high` is their whole range
} Estimate;

// After a figure that is so.
#define ROUGH_MARK "†"

// Each needs at least one sample. `fraction` 0 gives the least and 1 the greatest.
double quantile(Samples samples, double fraction);
double median(Samples samples);

// For a number of samples that was fixed beforehand. The interval runs between two order
// statistics, and assumes no distribution.
Estimate median_estimate(Samples samples);

// The same with its ends moved in between samples, until it covers just 95% and no more.
Estimate exact_estimate(Samples samples);

// For samples that may end at any look. It is wider, so as to hold at all the looks together.
Estimate sequential_estimate(Samples samples);

// The ratio of two medians whose samples are not paired, with an interval from a seeded bootstrap.
Estimate ratio_estimate(Samples numerator, Samples denominator);

// The same with no claim to an interval.
Estimate ratio_range(Samples numerator, Samples denominator);

// The first, for a ratio of two ratios: (samples[0] / samples[1]) / (samples[2] / samples[3]).
Estimate double_ratio_estimate(const Samples samples[4]);

// Of two independent estimates, whose errors add in squares on a logarithmic scale.
Estimate quotient_estimate(Estimate numerator, Estimate denominator);

// The k of y = c * x^k, by least squares on the logarithms of at least two distinct x.
double fit_exponent(Samples x, Samples y);

#endif
