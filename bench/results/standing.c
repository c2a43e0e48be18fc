#include "results/standing.h"

#include "base/units.h"
#include "measure/trial.h"

Standing standing_of(const Results *results, const Outline *outline, const char *impl,
                     const char *reader) {
  Standing standing = {.key = outline_key(outline, KIND_PROGRAM, impl, reader)};
  FOR_EACH(shape, outline->shapes) {
    Key key = standing.key;
    key.shape = shape->name;
    const Row *const row = find_row(results, key);
    if (row == NULL) {
      continue;
    }
    if (standing.worst == NULL ||
        record_rank(&row->record) > record_rank(&standing.worst->record)) {
      standing.worst = row;
    }
    const Verdict verdict = record_verdict(&row->record, outline->limits);
    standing.verdict = LARGER(standing.verdict, verdict);
    standing.peak_kib = LARGER(standing.peak_kib, record_peak_kib(&row->record));
  }
  return standing;
}

Standings standings_of(const Results *results, const Outline *outline) {
  Standings standings = {0};
  const Words readers = reader_names(results);
  FOR_EACH(impl, outline->impls) {
    FOR_EVERY(reader, readers) {
      const Standing standing = standing_of(results, outline, impl->name, reader);
      if (standing.worst != NULL) {
        APPEND(standings, standing);
      }
    }
  }
  return standings;
}

bool standing_judged(const Standing *standing) {
  return standing->worst != NULL && standing->worst->record.status != STATUS_SKIPPED;
}

const char *standing_label(const Standing *standing) {
  if (standing_judged(standing)) {
    return verdict_name(standing->verdict);
  }
  return standing->worst != NULL ? "skipped" : "not measured";
}

const char *show_row_time(const Outline *outline, const Row *row) {
  static const char *const reasons[STATUSES] = {[STATUS_OK] = "not measured",
                                                [STATUS_NOT_RETRIED] = "not retried",
                                                [STATUS_SKIPPED] = "skipped",
                                                [STATUS_WRONG] = "wrong answer",
                                                [STATUS_CRASHED] = "crashed"};
  if (row == NULL) {
    return reasons[STATUS_OK];
  }
  if (row->record.status == STATUS_STOPPED) {
    return format("more than %s", show_duration(STOP_FACTOR * outline->limits.cpu_ms));
  }
  return row_is_timed(row) ? show_duration(median(row->record.ms)) : reasons[row->record.status];
}
