#include "commands/compare/drift.h"

#include <math.h>

enum { LEAST_CONTROLS = 10, LEAST_NEIGHBOURS = 2 };

// The least drift that is assumed, by whether the runs were taken in rounds and have controls.
// Without rounds, all of a row's samples may come from one fast or slow period.
// docs/figures.md gives the error rates that these lead to.
static const double LEAST_DRIFT[2][2] = {{2, 1.5}, {1.4, 1.1}};

// What no neighbour shares: where a run's pages and code happen to lie.
static const double OWN_LUCK = 1.08;

static double plain_ratio(const RowPair *pair) {
  return median(pair->new_row->record.ms) / median(pair->old_row->record.ms);
}

Drift drift_of(RowPairs pairs) {
  Drift drift = {.pairs = pairs, .in_rounds = true};
  Samples moves = {0};
  FOR_EACH(each, pairs) {
    drift.in_rounds = drift.in_rounds && each->old_row->sampling == SAMPLED_IN_ROUNDS &&
                      each->new_row->sampling == SAMPLED_IN_ROUNDS;
    if (each->control) {
      APPEND(moves, fabs(log(plain_ratio(each))));
    }
  }
  drift.controls = moves.count >= LEAST_CONTROLS ? moves.count : 0;
  drift.factor = LEAST_DRIFT[drift.in_rounds][drift.controls > 0];
  if (drift.controls > 0) {
    // Of a normal spread, this holds 95%. The 95th percentile itself would follow the few
    // controls that something outside their code did change.
    drift.factor = fmax(drift.factor, exp(1.53 * quantile(moves, 0.8)));
  }
  return drift;
}

static Estimate widened(Estimate ratio, double factor) {
  return quotient_estimate(ratio, (Estimate){.value = 1, .low = 1 / factor, .high = factor});
}

Estimate allow_for_drift(const Drift *drift, Estimate ratio) {
  return widened(ratio, drift->factor);
}

// They ran back to back on one input, and so met the same slow periods. Whatever moved an
// implementation moved it with every reader, so it is no control for itself.
static bool are_neighbours(Key own, Key other) {
  const bool related =
      own.impl != NULL ? same_text(own.impl, other.impl) : same_text(own.reader, other.reader);
  own.impl = other.impl;
  own.reader = other.reader;
  return !related && same_key(own, other);
}

// Of six ratios, one stall would set an end of the interval. Their quartiles bound it instead, as
// they would for a normal spread.
static Estimate sturdy_estimate(Samples ratios) {
  const Estimate exact = exact_estimate(ratios);
  const double factor =
      pow(quantile(ratios, 0.75) / quantile(ratios, 0.25), 3.5 / sqrt((double)ratios.count));
  return (Estimate){.value = exact.value,
                    .low = fmax(exact.low, exact.value / factor),
                    .high = fmin(exact.high, exact.value * factor)};
}

// How the row moved against its unchanged neighbours, round by round. False if it has too few.
static bool move_among_neighbours(const Drift *drift, const RowPair *own, Estimate *move) {
  Samples values = {0};
  Samples lows = {0};
  Samples highs = {0};
  FOR_EACH(other, drift->pairs) {
    if (!other->control || !are_neighbours(own->new_row->key, other->new_row->key)) {
      continue;
    }
    const Samples before = paired_ratios(&own->old_row->record, &other->old_row->record);
    const Samples now = paired_ratios(&own->new_row->record, &other->new_row->record);
    if (SMALLER(before.count, now.count) >= LEAST_SAMPLES) {
      const Estimate against = quotient_estimate(sturdy_estimate(now), sturdy_estimate(before));
      APPEND(values, against.value);
      APPEND(lows, against.low);
      APPEND(highs, against.high);
    }
  }
  if (values.count < LEAST_NEIGHBOURS) {
    return false;
  }
  *move = widened((Estimate){.value = median(values), .low = median(lows), .high = median(highs)},
                  OWN_LUCK);
  return true;
}

Estimate drifted_ratio(const Drift *drift, const RowPair *pair) {
  const Estimate plain =
      quotient_estimate(record_time(&pair->new_row->record), record_time(&pair->old_row->record));
  Estimate move;
  if (!move_among_neighbours(drift, pair, &move)) {
    return allow_for_drift(drift, plain);
  }
  // A change counts only if the times themselves show it too: the neighbours may have moved.
  return (Estimate){.value = plain.value,
                    .low = fmin(move.low, plain.value),
                    .high = fmax(move.high, plain.value),
                    .rough = plain.rough};
}
