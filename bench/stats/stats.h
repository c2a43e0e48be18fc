// Medians, intervals and fits. The same samples always give the same figures.
#ifndef HEADROOM_STATS_H
#define HEADROOM_STATS_H

#include "base/memory.h"

typedef LIST_OF(double) Samples;

// A value with its 95% interval.
typedef struct Estimate {
  double value;
  double low;
  double high;
} Estimate;

// Each needs at least one sample. `fraction` 0 gives the least and 1 the greatest.
double quantile(Samples samples, double fraction);
double median(Samples samples);

// The interval runs between two order statistics, and assumes no distribution. Below six samples it
// is their whole range, and covers less than 95%.
Estimate median_estimate(Samples samples);

// The ratio of two medians, with an interval from a seeded bootstrap.
Estimate ratio_estimate(Samples numerator, Samples denominator);

// The same for a ratio of two ratios: (samples[0] / samples[1]) / (samples[2] / samples[3]).
Estimate double_ratio_estimate(const Samples samples[4]);

// y = scale * x^exponent, by least squares on the logarithms of at least two distinct x.
typedef struct PowerLaw {
  double scale;
  double exponent;
} PowerLaw;

PowerLaw fit_power_law(Samples x, Samples y);

#endif
