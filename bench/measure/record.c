#include "measure/record.h"

#include <math.h>

bool record_is_timed(const Record *record) {
  return record->status == STATUS_OK && record->ms.count > 0;
}

bool record_failed(const Record *record) { return record->status >= STATUS_WRONG; }

uint64_t record_peak_kib(const Record *record) {
  return record->peak_kib.count > 0 ? (uint64_t)quantile(record->peak_kib, 1) : 0;
}

double record_rank(const Record *record) {
  if (record->status == STATUS_OK) {
    return record->ms.count > 0 ? median(record->ms) : 0;
  }
  static const double PAST_ANY_TIME = 1e30;
  return record_failed(record)                  ? INFINITY
         : record->status == STATUS_NOT_RETRIED ? PAST_ANY_TIME
                                                : 2 * PAST_ANY_TIME;
}

Estimate record_time(const Record *record) {
  Estimate time = median_estimate(record->ms);
  Samples medians = {0};
  for (size_t first = 0, end = 1; end <= record->passes.count; end++) {
    if (end == record->passes.count || record->passes.items[end] != record->passes.items[first]) {
      APPEND(medians, median((Samples){.items = record->ms.items + first, .count = end - first}));
      first = end;
    }
  }
  if (medians.count == 0) {
    return time;
  }
  const Estimate by_pass = median_estimate(medians);
  return (Estimate){.value = time.value,
                    .low = fmin(time.low, by_pass.low),
                    .high = fmax(time.high, by_pass.high),
                    .rough = by_pass.rough};
}

Samples paired_ratios(const Record *numerator, const Record *denominator) {
  Samples ratios = {0};
  for (size_t i = 0, j = 0; i < numerator->rounds.count && j < denominator->rounds.count;) {
    const int order = ORDER_OF(numerator->rounds.items[i], denominator->rounds.items[j]);
    if (order == 0) {
      APPEND(ratios, numerator->ms.items[i] / denominator->ms.items[j]);
    }
    i += order <= 0;
    j += order >= 0;
  }
  return ratios;
}

Estimate record_ratio(const Record *numerator, const Record *denominator) {
  const Samples ratios = paired_ratios(numerator, denominator);
  if (ratios.count >= INTERVAL_SAMPLES) {
    return exact_estimate(ratios);
  }
  return ratio_range(numerator->ms, denominator->ms);
}

double deciding_ms(Samples cpu_ms, Limits limits) {
  const double low_ms = quantile(cpu_ms, 0.1);
  return low_ms - CPU_ERROR_MS > limits.cpu_ms ? low_ms : quantile(cpu_ms, 0.9);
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

Verdict record_verdict(const Record *record, Limits limits) {
  if (record->within_memory_ms > limits.cpu_ms) {
    return VERDICT_TLE;
  }
  if (record_failed(record)) {
    return record->out_of_memory                              ? VERDICT_MLE
           : record->failed_ms - CPU_ERROR_MS > limits.cpu_ms ? VERDICT_TLE
           : record->status == STATUS_WRONG                   ? VERDICT_WA
                                                              : VERDICT_RE;
  }
  const Verdict time = record_is_timed(record) ? time_verdict(record->ms, limits) : VERDICT_TLE;
  const Verdict memory =
      record->out_of_memory ? VERDICT_MLE : memory_verdict(record_peak_kib(record), limits);
  return LARGER(time, memory);
}

Capacity capacity_of(Records records, Limits limits) {
  Capacity capacity = {0};
  FOR_EVERY(record, records) {
    if (record_rank(record) == 0) {
      continue;
    }
    const Verdict verdict = record_verdict(record, limits);
    if (verdict > VERDICT_BORDERLINE) {
      capacity.failing = record;
      break;
    }
    capacity.fitting = verdict == VERDICT_AC ? record : capacity.fitting;
  }
  return capacity;
}
