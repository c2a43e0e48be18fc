// A judge's limits, and how a package arrives at them.
#ifndef HEADROOM_MODEL_LIMITS_H
#define HEADROOM_MODEL_LIMITS_H

#include "base/base.h"

typedef struct Limits {
  double cpu_ms; // 0 until it is derived, where a package states none
  uint64_t memory_kib;
} Limits;

// Each member of `chosen` that is not 0 replaces the usual one.
static inline Limits override_limits(Limits usual, Limits chosen) {
  return (Limits){chosen.cpu_ms > 0 ? chosen.cpu_ms : usual.cpu_ms,
                  chosen.memory_kib > 0 ? chosen.memory_kib : usual.memory_kib};
}

// What the time limit of a language's solutions is multiplied by.
typedef struct TimeFactor {
  const char *language; // by name
  double factor;
} TimeFactor;

typedef LIST_OF(TimeFactor) TimeFactors;

// How a package's format arrives at a time limit.
typedef struct Derivation {
  double multiplier;    // of the slowest accepted time; 0 where the format has no rule
  double resolution_ms; // to a multiple of which that is rounded up
  double reject_margin; // by which a solution that is too slow should miss it
  bool margins_bind;    // to miss either is a failure, and not only worth a note
  bool was_used;        // to derive the limit
} Derivation;

#endif
