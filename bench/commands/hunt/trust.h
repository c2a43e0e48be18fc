// When an input may be run before the validator has seen it. Most inputs are no find, and a
// validator can cost more than the runs. Such an input is validated as soon as anything is amiss.
#ifndef HEADROOM_HUNT_TRUST_H
#define HEADROOM_HUNT_TRUST_H

#include "base/base.h"

// The inputs of about one size that were validated before they ran.
typedef struct SizeBand {
  size_t accepted;
  size_t refused;
  double validator_seconds;
  double run_seconds; // of the solutions, on the accepted ones
  double own_seconds; // of those, the hunted solution's
  size_t skipped;     // inputs that went without the validator since its last one
} SizeBand;

enum { SIZE_BANDS = 3 };

typedef struct Trust {
  SizeBand bands[SIZE_BANDS];
  double wasted_seconds; // on runs whose input then proved invalid
  double saved_seconds;  // that the validator would have taken on the others
} Trust;

SizeBand *band_of(Trust *trust, uint64_t bytes);

double seconds_to_validate(const SizeBand *band);

// For the next input of that band, in a search that has lasted this long.
bool may_skip_validator(const Trust *trust, const SizeBand *band, double seconds);

// Whether validating a large input and checking its answer cost much more than timing it does.
bool is_checking_dear(const Trust *trust);

// After this long, a run on such an input is stopped, and the validator is asked.
double patience_ms(const SizeBand *band);

#endif
