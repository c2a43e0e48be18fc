#include "stats/stats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "random.h"

enum { RESAMPLES = 2000, BOOTSTRAP_SEED = 1 };

static int compare_doubles(const void *left, const void *right) {
  const double first = *(const double *)left;
  const double second = *(const double *)right;
  return (first > second) - (first < second);
}

// Valid until the next call.
static const double *sorted(Samples samples) {
  static Samples copy;
  if (copy.count < samples.count || copy.items == NULL) {
    copy = (Samples){allocate(2 * samples.count, sizeof(double)), 2 * samples.count};
  }
  memcpy(copy.items, samples.items, samples.count * sizeof(double));
  qsort(copy.items, samples.count, sizeof(double), compare_doubles);
  return copy.items;
}

double quantile(Samples samples, double fraction) {
  const double *const values = sorted(samples);
  const double place = fraction * (double)(samples.count - 1);
  const double below = values[(size_t)floor(place)];
  return below + (values[(size_t)ceil(place)] - below) * (place - floor(place));
}

double median(Samples samples) { return quantile(samples, 0.5); }

Estimate median_estimate(Samples samples) {
  // Drop samples from each end while the chance that the median lies beyond them is under 2.5%.
  const double count = (double)samples.count;
  size_t dropped = 0;
  for (double beyond = pow(0.5, count);; dropped++) {
    const double next = (double)dropped + 1;
    beyond += exp(lgamma(count + 1) - lgamma(next + 1) - lgamma(count - next + 1) - count * M_LN2);
    if (beyond > 0.025) {
      break;
    }
  }
  const double middle = median(samples);
  const double *const values = sorted(samples);
  return (Estimate){middle, values[dropped], values[samples.count - 1 - dropped]};
}

// Multiplies each of RESAMPLES products by the median of a resample, raised to `power`.
static void scale_by_resamples(Samples products, Samples samples, double power, Random *random) {
  const Samples resample = {allocate(samples.count, sizeof(double)), samples.count};
  FOR_EACH(product, products) {
    FOR_EACH(drawn, resample) {
      *drawn = samples.items[random_between(random, 0, (uint32_t)samples.count - 1)];
    }
    *product = power > 0 ? *product * median(resample) : *product / median(resample);
  }
}

static Estimate product_estimate(const Samples *factors, const double *powers, size_t count) {
  double storage[RESAMPLES];
  const Samples products = {storage, RESAMPLES};
  FOR_EACH(product, products) {
    *product = 1;
  }
  Random random = {BOOTSTRAP_SEED};
  double value = 1;
  for (size_t i = 0; i < count; i++) {
    value = powers[i] > 0 ? value * median(factors[i]) : value / median(factors[i]);
    scale_by_resamples(products, factors[i], powers[i], &random);
  }
  return (Estimate){value, quantile(products, 0.025), quantile(products, 0.975)};
}

Estimate ratio_estimate(Samples numerator, Samples denominator) {
  return product_estimate((const Samples[]){numerator, denominator}, (const double[]){1, -1}, 2);
}

Estimate double_ratio_estimate(const Samples samples[4]) {
  return product_estimate(samples, (const double[]){1, -1, -1, 1}, 4);
}

PowerLaw fit_power_law(Samples x, Samples y) {
  double mean_x = 0;
  double mean_y = 0;
  for (size_t i = 0; i < x.count; i++) {
    mean_x += log(x.items[i]) / (double)x.count;
    mean_y += log(y.items[i]) / (double)x.count;
  }
  double covariance = 0;
  double variance = 0;
  for (size_t i = 0; i < x.count; i++) {
    const double distance = log(x.items[i]) - mean_x;
    covariance += distance * (log(y.items[i]) - mean_y);
    variance += distance * distance;
  }
  const double exponent = covariance / variance;
  return (PowerLaw){exp(mean_y - exponent * mean_x), exponent};
}
