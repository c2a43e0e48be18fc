#include "base/stats.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "random.h"

enum { RESAMPLES = 2000, BOOTSTRAP_SEED = 1 };
static const double TAIL = 0.025; // the chance that the truth lies beyond one end of an interval

// Hoare's selection: moves to `place` the value that sorting would, in a fraction of the time.
static double select_at(Samples samples, ptrdiff_t place) {
  double *const items = samples.items;
  for (ptrdiff_t first = 0, last = (ptrdiff_t)samples.count - 1; first < last;) {
    const double pivot = items[place];
    ptrdiff_t low = first;
    ptrdiff_t high = last;
    while (low <= high) {
      if (items[low] < pivot) {
        low++;
      } else if (items[high] > pivot) {
        high--;
      } else {
        const double moved = items[low];
        items[low++] = items[high];
        items[high--] = moved;
      }
    }
    first = high < place ? low : first;
    last = place < low ? high : last;
  }
  return items[place];
}

// The value at `place` among the sorted samples, counted from 0.
static double value_at(Samples samples, double place) {
  if (samples.count == 1) {
    return samples.items[0];
  }
  Arena temporary;
  arena_begin(&temporary);
  samples.items = copy_of(samples.items, samples.count * sizeof(double));
  const double below = select_at(samples, (ptrdiff_t)floor(place));
  const double above = place == floor(place) ? below : select_at(samples, (ptrdiff_t)ceil(place));
  arena_end(&temporary);
  return below + (above - below) * (place - floor(place));
}

double quantile(Samples samples, double fraction) {
  return value_at(samples, fraction * (double)(samples.count - 1));
}

double median(Samples samples) { return quantile(samples, 0.5); }

static Estimate estimate_without(Samples samples, double dropped) {
  return (Estimate){.value = median(samples),
                    .low = value_at(samples, dropped),
                    .high = value_at(samples, (double)samples.count - 1 - dropped),
                    .rough = samples.count < INTERVAL_SAMPLES};
}

// How many samples may go from each end before the chance that the median lies beyond them passes
// TAIL. The fraction is Hettmansperger and Sheather's.
static double droppable(double count) {
  double beyond = pow(0.5, count);
  for (size_t dropped = 0; beyond <= TAIL; dropped++) {
    const double next = (double)dropped + 1;
    const double step =
        exp(lgamma(count + 1) - lgamma(next + 1) - lgamma(count - next + 1) - count * M_LN2);
    const double share = (TAIL - beyond) / step;
    if (share < 1) {
      return (double)dropped + (count - next) * share / (next + (count - 2 * next) * share);
    }
    beyond += step;
  }
  return 0;
}

Estimate median_estimate(Samples samples) {
  return estimate_without(samples, floor(droppable((double)samples.count)));
}

Estimate exact_estimate(Samples samples) {
  return estimate_without(samples, droppable((double)samples.count));
}

// Each sample falls below the median as a coin falls. chance[k] is that k have, and that no look
// has missed so far. The first look costs 1/64, and the rest of TAIL goes mostly to early ones.
Estimate sequential_estimate(Samples samples) {
  const double first_cost = pow(0.5, INTERVAL_SAMPLES);
  double chance[LAST_LOOK + 1] = {1};
  double spent = 0;
  size_t excluded = 0; // with fewer than this many below the median, the interval misses it
  for (size_t count = 1; count <= samples.count && count <= LAST_LOOK; count++) {
    for (size_t below = count + 1; below-- > 0;) {
      chance[below] = (chance[below] + (below > 0 ? chance[below - 1] : 0)) / 2;
    }
    const double along =
        ((double)count - (double)INTERVAL_SAMPLES) / (LAST_LOOK - INTERVAL_SAMPLES);
    while (count % INTERVAL_SAMPLES == 0 &&
           spent + chance[excluded] <= first_cost + (TAIL - first_cost) * sqrt(along)) {
      spent += chance[excluded];
      chance[excluded++] = 0;
    }
  }
  return estimate_without(samples, fmax((double)excluded - 1, 0));
}

// A resample only says how often each sample was drawn, so the samples are sorted once for all.
typedef struct Resample {
  Samples samples;
  LIST_OF(size_t) order; // their indexes, from the smallest to the largest
  uint32_t *draws;       // by index
} Resample;

static Resample resample_of(Samples samples) {
  const Resample resample = {
      .samples = samples,
      .order = {.items = allocate(samples.count, sizeof(size_t)), .count = samples.count},
      .draws = allocate(samples.count, sizeof(uint32_t))};
  for (size_t i = 0; i < samples.count; i++) {
    resample.order.items[i] = i;
  }
  SORT_BY(index, resample.order, samples.items[index]);
  return resample;
}

static void resample_draw(Resample *resample, Random *random) {
  const size_t count = resample->samples.count;
  memset(resample->draws, 0, count * sizeof *resample->draws);
  for (size_t i = 0; i < count; i++) {
    resample->draws[random_between(random, 0, (uint32_t)count - 1)]++;
  }
}

static double resample_median(const Resample *resample) {
  const size_t count = resample->samples.count;
  const size_t places[2] = {(count - 1) / 2, count / 2};
  double middle[2];
  size_t rank = 0;
  size_t drawn = resample->draws[resample->order.items[0]]; // up to that rank
  for (size_t i = 0; i < 2; i++) {
    while (drawn <= places[i]) {
      drawn += resample->draws[resample->order.items[++rank]];
    }
    middle[i] = resample->samples.items[resample->order.items[rank]];
  }
  return middle[0] + (middle[1] - middle[0]) / 2;
}

// Multiplies or divides each of RESAMPLES products by the median of a resample.
static void scale_by_resamples(Samples products, Samples samples, bool divides, Random *random) {
  Resample resample = resample_of(samples);
  FOR_EACH(product, products) {
    resample_draw(&resample, random);
    const double factor = resample_median(&resample);
    *product = divides ? *product / factor : *product * factor;
  }
}

// The second and the third factor divide.
static Estimate product_estimate(const Samples *factors, size_t count, bool rough) {
  double storage[RESAMPLES];
  const Samples products = {.items = storage, .count = RESAMPLES};
  FOR_EACH(product, products) {
    *product = 1;
  }
  Random random = {BOOTSTRAP_SEED};
  Estimate range = {.value = 1, .low = 1, .high = 1, .rough = rough};
  for (size_t i = 0; i < count; i++) {
    const bool divides = i == 1 || i == 2;
    range.value = divides ? range.value / median(factors[i]) : range.value * median(factors[i]);
    range.low *= divides ? 1 / quantile(factors[i], 1) : quantile(factors[i], 0);
    range.high *= divides ? 1 / quantile(factors[i], 0) : quantile(factors[i], 1);
    range.rough = range.rough || factors[i].count < INTERVAL_SAMPLES;
  }
  for (size_t i = 0; i < count && !range.rough; i++) {
    scale_by_resamples(products, factors[i], i == 1 || i == 2, &random);
  }
  return range.rough ? range
                     : (Estimate){.value = range.value,
                                  .low = quantile(products, TAIL),
                                  .high = quantile(products, 1 - TAIL)};
}

Estimate ratio_estimate(Samples numerator, Samples denominator) {
  return product_estimate((const Samples[]){numerator, denominator}, 2, false);
}

Estimate ratio_range(Samples numerator, Samples denominator) {
  return product_estimate((const Samples[]){numerator, denominator}, 2, true);
}

Estimate double_ratio_estimate(const Samples samples[4]) {
  return product_estimate(samples, 4, false);
}

Estimate quotient_estimate(Estimate numerator, Estimate denominator) {
  const double value = numerator.value / denominator.value;
  const double below =
      hypot(log(numerator.value / numerator.low), log(denominator.high / denominator.value));
  const double above =
      hypot(log(numerator.high / numerator.value), log(denominator.value / denominator.low));
  return (Estimate){.value = value,
                    .low = value / exp(below),
                    .high = value * exp(above),
                    .rough = numerator.rough || denominator.rough};
}

double fit_exponent(Samples x, Samples y) {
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
  return covariance / variance;
}
