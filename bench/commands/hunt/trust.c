#include "commands/hunt/trust.h"

enum {
  TINY_BAND_BYTES = 4 << 10,
  MIDDLE_BAND_BYTES = 512 << 10,
  LEAST_ACCEPTED = 6,
  ACCEPTED_PER_REFUSAL = 3,
  LEAST_SKIPPED = 7, // between two that are validated
};

// A solution may well hang on an invalid input. That may cost this much of the time so far, and
// half of what skipping has saved.
static const double WASTED_SHARE = 0.03;

// Of the runs' time, for validating a sample. So it shows when more inputs begin to be refused.
static const double SAMPLING_SHARE = 0.25;

// Of the runs' time. A validator that takes less is always asked, as is one that is faster than the
// hunted solution.
static const double CHEAP_SHARE = 0.2;

// With less to check than this, a search reaches all its edits in time anyway.
static const double DEAR_SECONDS = 0.03;

SizeBand *band_of(Trust *trust, uint64_t bytes) {
  return &trust->bands[(bytes > TINY_BAND_BYTES) + (bytes > MIDDLE_BAND_BYTES)];
}

double seconds_to_validate(const SizeBand *band) {
  return band->validator_seconds / (double)(band->accepted + band->refused);
}

static double seconds_to_run(const SizeBand *band) {
  return band->run_seconds / (double)band->accepted;
}

static double seconds_of_own_run(const SizeBand *band) {
  return band->own_seconds / (double)band->accepted;
}

// An input that is skipped takes about two such runs, since the fastest witness answers most.
static bool is_sample_due(const SizeBand *band) {
  return band->skipped >= LEAST_SKIPPED &&
         SAMPLING_SHARE * (double)band->skipped * 2 * seconds_of_own_run(band) >=
             seconds_to_validate(band);
}

bool may_skip_validator(const Trust *trust, const SizeBand *band, double seconds) {
  return band->accepted >= LARGER(LEAST_ACCEPTED, ACCEPTED_PER_REFUSAL * band->refused) &&
         !is_sample_due(band) &&
         trust->wasted_seconds <= WASTED_SHARE * seconds + trust->saved_seconds / 2 &&
         seconds_to_validate(band) >
             LARGER(seconds_of_own_run(band), CHEAP_SHARE * seconds_to_run(band));
}

bool is_checking_dear(const Trust *trust) {
  for (size_t i = SIZE_BANDS; i > 0; i--) {
    const SizeBand *const band = &trust->bands[i - 1];
    if (band->accepted > 0) {
      const double own = seconds_of_own_run(band);
      return seconds_to_validate(band) + seconds_to_run(band) - own > LARGER(own, DEAR_SECONDS);
    }
  }
  return false;
}

double patience_ms(const SizeBand *band) {
  return 1000 * (seconds_to_validate(band) + 2 * seconds_to_run(band));
}
