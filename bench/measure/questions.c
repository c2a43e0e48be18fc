// When the sampler's questions are settled.
#include "measure/sampler.h"

// Long runs even out short stalls, so a few that agree closely show where more of them would lie.
static bool is_clear_of_limit(Samples ms, double limit_ms) {
  static const double LONG_RUN_MS = 250;
  static const double LEAST_GAP = 0.05; // of the limit
  static const double LEAST_RANGES = 3;
  const double least = quantile(ms, 0);
  const double most = quantile(ms, 1);
  const double gap_ms = LARGER(least - limit_ms, limit_ms - most);
  return least >= LONG_RUN_MS && gap_ms > LEAST_GAP * limit_ms &&
         gap_ms > LEAST_RANGES * (most - least);
}

// For a time that is not far below the limit.
static size_t runs_to_settle(const Cell *cell) {
  const Samples ms = cell->record.ms;
  const Limits limits = cell->rules.limits;
  const Verdict own = time_verdict(ms, limits);
  if (own == VERDICT_BORDERLINE) {
    return 2 * INTERVAL_SAMPLES;
  }
  if (own == VERDICT_TLE && is_screened(cell) && !is_in_doubt(cell)) {
    return 1;
  }
  // A stall can make any one run slow, but nothing makes one fast.
  if (quantile(ms, 0) > limits.cpu_ms * CLEAR_FACTOR) {
    return 2;
  }
  // A screening that agrees with the runs made alone is one of the three.
  if (cell->first_ms > 0 && cell->first_ms != ms.items[0]) {
    Samples witnesses = MAP(Samples, each, ms, each);
    APPEND(witnesses, cell->first_ms);
    if (is_clear_of_limit(witnesses, limits.cpu_ms)) {
      return 2;
    }
  }
  return is_clear_of_limit(ms, limits.cpu_ms) ? 3 : INTERVAL_SAMPLES;
}

static bool is_settled_as_too_slow(const Cell *cell) {
  return record_is_timed(&cell->record) && cell_verdict(cell) == VERDICT_TLE &&
         cell->record.ms.count >= runs_to_settle(cell);
}

size_t until_verdict(const Cell *cell) {
  const Samples ms = cell->record.ms;
  const Limits limits = cell->rules.limits;
  if (ms.count == 0 || quantile(ms, 1) + CPU_ERROR_MS < limits.cpu_ms / CLEAR_FACTOR) {
    return 1;
  }
  const Cell *const slowest = slowest_of(*cell->peers);
  if (!record_is_timed(&slowest->record) || worst_verdict(*cell->peers) >= VERDICT_MLE) {
    return 1;
  }
  if (ANY(peer, *cell->peers, is_settled_as_too_slow(peer))) {
    // One stall must not meet a package's margin.
    const bool meets_margin = cell->rules.margin > 0 && is_over_by(cell, cell->rules.margin);
    return cell == slowest && meets_margin && !is_screened(cell) ? 2 : 1;
  }
  if (cell != slowest &&
      time_verdict(ms, limits) <= time_verdict(slowest->record.ms, slowest->rules.limits)) {
    return 1;
  }
  return runs_to_settle(cell);
}

// A sequential test. An alarm needs the wider interval, which holds however often it is looked at.
// Stopping without an alarm cannot raise a false one, so there the narrower interval will do.
RatioTest test_ratio(Samples ratios, double line) {
  enum { MOST_UNLESS_SUSPECT = 60 };
  if (ratios.count == 0 || ratios.count % INTERVAL_SAMPLES != 0) {
    return RATIO_OPEN;
  }
  if (sequential_estimate(ratios).low > line) {
    return RATIO_ABOVE;
  }
  if (median_estimate(ratios).high <= line) {
    return RATIO_NOT_ABOVE;
  }
  return ratios.count < (median(ratios) > line ? LAST_LOOK : MOST_UNLESS_SUSPECT) ? RATIO_OPEN
                                                                                  : RATIO_UNCLEAR;
}

static bool is_out_of_patience(const Cell *cell, Samples ratios) {
  enum { IF_SUSPECT = 3 };
  if (cell->patience_ms == 0 || ratios.count == 0 || ratios.count % INTERVAL_SAMPLES != 0) {
    return false;
  }
  double spent_ms = 0;
  FOR_EVERY(peer, *cell->peers) {
    spent_ms += SUM(double, ms, peer->record.ms, ms);
  }
  const bool is_suspect = median(ratios) > cell->line;
  if (is_suspect && ratios.count < 2 * INTERVAL_SAMPLES) { // too few for an alarm
    return false;
  }
  return spent_ms > cell->patience_ms * (is_suspect ? IF_SUSPECT : 1);
}

static size_t until_ratio_settled(const Cell *cell) {
  const Record *const sides[] = {&cell->peers->items[0]->record, &cell->peers->items[1]->record};
  const Samples ratios = paired_ratios(sides[0], sides[1]);
  const bool open = sides[0]->status == STATUS_OK && sides[1]->status == STATUS_OK &&
                    test_ratio(ratios, cell->line) == RATIO_OPEN;
  return open && !is_out_of_patience(cell, ratios) ? ratios.count + 1 : 0;
}

Samples sample_ratio(Cell *numerator, Cell *denominator, double line, uint64_t seed,
                     double patience_ms) {
  Cells *const both = NEW(Cells, {0});
  APPEND(*both, numerator);
  APPEND(*both, denominator);
  FOR_EVERY(cell, *both) {
    cell->question = until_ratio_settled;
    cell->peers = both;
    cell->line = line;
    cell->patience_ms = patience_ms;
  }
  sample(*both, (Plan){.seed = seed});
  return paired_ratios(&numerator->record, &denominator->record);
}
