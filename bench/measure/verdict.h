// Verdicts against a judge's limits.
#ifndef HEADROOM_VERDICT_H
#define HEADROOM_VERDICT_H

#include <stdint.h>

#include "stats/stats.h"

typedef struct Limits {
  double cpu_ms;
  uint64_t memory_kib;
} Limits;

#define JUDGE_LIMITS ((Limits){.cpu_ms = 50, .memory_kib = 8192})

// A run is stopped at this many times the time limit.
enum { STOP_FACTOR = 5 };

// From best to worst.
typedef enum Verdict {
  VERDICT_AC,
  VERDICT_BORDERLINE,
  VERDICT_TLE,
  VERDICT_MLE, // a judge ends a program the moment that it passes the memory limit
  VERDICT_WA,
  VERDICT_RE,
  VERDICT_CE,
} Verdict;

const char *verdict_name(Verdict verdict);

static inline Verdict worse_verdict(Verdict first, Verdict second) {
  return first > second ? first : second;
}

// For runs of one input that gave the right answer. BORDERLINE when the middle 80% of the runs, or
// the instrument's error, straddles a limit.
Verdict time_verdict(Samples cpu_ms, Limits limits);
Verdict memory_verdict(uint64_t peak_kib, Limits limits);

#endif
