#include "measure/verdict.h"

// The kernel's CPU time is good to about 0.1 ms. Its peak memory reads up to 228 KiB low, and some
// judges take 8192 KB to mean 8000 KiB.
static const double CPU_ERROR_MS = 0.1;
static const uint64_t MEMORY_ERROR_KIB = 256;

const char *verdict_name(Verdict verdict) {
  static const char *const names[] = {"AC", "BORDERLINE", "TLE", "MLE", "WA", "RE", "CE"};
  return names[verdict];
}

Verdict time_verdict(Samples cpu_ms, Limits limits) {
  if (quantile(cpu_ms, 0.1) - CPU_ERROR_MS > limits.cpu_ms) {
    return VERDICT_TLE;
  }
  return quantile(cpu_ms, 0.9) + CPU_ERROR_MS > limits.cpu_ms ? VERDICT_BORDERLINE : VERDICT_AC;
}

Verdict memory_verdict(uint64_t peak_kib, Limits limits) {
  if (peak_kib > limits.memory_kib) {
    return VERDICT_MLE;
  }
  // A peak of 0 is unknown, and so too close to call.
  return peak_kib == 0 || peak_kib + MEMORY_ERROR_KIB > limits.memory_kib ? VERDICT_BORDERLINE
                                                                          : VERDICT_AC;
}
