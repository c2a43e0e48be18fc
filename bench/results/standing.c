#include "results/standing.h"

#include <math.h>

#include "base/units.h"

static Verdict row_verdict(const Row *row, Limits limits) {
  if (row_failed(row)) {
    return row->status == STATUS_WRONG ? VERDICT_WA : VERDICT_RE;
  }
  if (!row_is_timed(row)) {
    return VERDICT_TLE;
  }
  return worse_verdict(time_verdict(row->ms, limits), memory_verdict(row_peak_kib(row), limits));
}

static double badness(const Row *row) {
  if (row_is_timed(row)) {
    return median(row->ms);
  }
  return row_failed(row) ? INFINITY : 1e30;
}

Standing standing_of(const Results *results, const Subject *subject, const char *impl,
                     const char *reader) {
  Standing standing = {.key = subject_key(subject, KIND_PROGRAM, impl, reader)};
  FOR_EACH(shape, subject->shapes) {
    Key key = standing.key;
    key.shape = shape->name;
    const Row *const row = find_row(results, key);
    if (row == NULL) {
      continue;
    }
    if (standing.worst == NULL || badness(row) > badness(standing.worst)) {
      standing.worst = row;
    }
    standing.verdict = worse_verdict(standing.verdict, row_verdict(row, results->limits));
    standing.peak_kib =
        row_peak_kib(row) > standing.peak_kib ? row_peak_kib(row) : standing.peak_kib;
  }
  return standing;
}

Standings standings_of(const Results *results, const Subject *subject) {
  Standings standings = {0};
  FOR_EACH(impl, subject->impls) {
    FOR_EACH(reader, results->readers) {
      const Standing standing = standing_of(results, subject, impl->name, reader->name);
      if (standing.worst != NULL) {
        APPEND(standings, standing);
      }
    }
  }
  return standings;
}

bool standing_judged(const Standing *standing) {
  return standing->worst != NULL && standing->worst->status != STATUS_SKIPPED;
}

const char *standing_label(const Standing *standing) {
  if (standing_judged(standing)) {
    return verdict_name(standing->verdict);
  }
  return standing->worst != NULL ? "skipped" : "not measured";
}

const char *show_row_time(const Results *results, const Row *row) {
  static const char *const reasons[STATUSES] = {[STATUS_OK] = "not measured",
                                                [STATUS_NOT_RETRIED] = "not retried",
                                                [STATUS_SKIPPED] = "skipped",
                                                [STATUS_WRONG] = "wrong answer",
                                                [STATUS_CRASHED] = "crashed"};
  if (row == NULL) {
    return reasons[STATUS_OK];
  }
  if (row->status == STATUS_STOPPED) {
    return format("more than %s", show_duration(STOP_FACTOR * results->limits.cpu_ms));
  }
  return row_is_timed(row) ? show_duration(median(row->ms)) : reasons[row->status];
}
