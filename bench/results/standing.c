// What the rows of one pair come to.
#include "results/results.h"

static double rank_of(View view, const Row *row) {
  return record_rank(&row->record) / limits_on(view.outline, row->key.shape).cpu_ms;
}

Standing standing_of(View view, const char *impl, const char *reader) {
  Standing standing = {.key = outline_key(view.outline, KIND_PROGRAM, impl, reader)};
  FOR_EACH(shape, view.outline->shapes) {
    const Row *const row = find_row(view.results, key_on(view.outline, standing.key, shape->name));
    if (row == NULL) {
      continue;
    }
    APPEND(standing.rows, row);
    if (standing.worst == NULL || rank_of(view, row) > rank_of(view, standing.worst)) {
      standing.worst = row;
    }
    standing.judged = row->record.status != STATUS_SKIPPED;
    standing.verdict = LARGER(standing.verdict,
                              record_verdict(&row->record, limits_on(view.outline, shape->name)));
    standing.peak_kib = LARGER(standing.peak_kib, record_peak_kib(&row->record));
  }
  return standing;
}

Standings standings_of(View view) {
  Standings standings = {0};
  const Words readers = reader_names(view.results);
  FOR_EACH(impl, view.outline->impls) {
    FOR_EVERY(reader, readers) {
      const Standing standing = standing_of(view, impl->name, reader);
      if (standing.judged) {
        APPEND(standings, standing);
      }
    }
  }
  return standings;
}

Words worst_shapes(const Standing *standing) {
  const Record *const worst = &standing->worst->record;
  Words shapes = WORDS(standing->worst->key.shape);
  FOR_EVERY(row, standing->rows) {
    const Estimate ratio = record_is_timed(worst) && record_is_timed(&row->record)
                               ? record_ratio(worst, &row->record)
                               : (Estimate){0};
    const bool is_alike =
        row->record.status == worst->status || row->record.status == STATUS_NOT_RETRIED;
    if (row != standing->worst && is_alike && (ratio.rough || ratio.low <= 1)) {
      APPEND(shapes, row->key.shape);
    }
  }
  return shapes;
}
