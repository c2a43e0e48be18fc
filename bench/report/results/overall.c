// What the rows of one pair come to.
#include "report/results/results.h"

static double rank_of(View view, const Row *row) {
  return record_rank(&row->record) / limits_on(view.outline, row->key.shape).cpu_ms;
}

OverallResult overall_result_of(View view, const char *impl, const char *reader) {
  OverallResult overall = {.key = outline_key(view.outline, KIND_PROGRAM, impl, reader)};
  FOR_EACH(shape, view.outline->shapes) {
    const Row *const row = find_row(view.results, key_on(view.outline, overall.key, shape->name));
    if (row == NULL) {
      continue;
    }
    APPEND(overall.rows, row);
    if (overall.worst == NULL || rank_of(view, row) > rank_of(view, overall.worst)) {
      overall.worst = row;
    }
    overall.judged = row->record.status != STATUS_SKIPPED;
    overall.verdict =
        LARGER(overall.verdict, record_verdict(&row->record, limits_on(view.outline, shape->name)));
    overall.peak_kib = LARGER(overall.peak_kib, record_peak_kib(&row->record));
  }
  return overall;
}

OverallResults overall_results_of(View view) {
  OverallResults overall_results = {0};
  const Words readers = reader_names(view.results);
  FOR_EACH(impl, view.outline->impls) {
    FOR_EVERY(reader, readers) {
      const OverallResult overall = overall_result_of(view, impl->name, reader);
      if (overall.judged) {
        APPEND(overall_results, overall);
      }
    }
  }
  return overall_results;
}

Words worst_shapes(const OverallResult *overall) {
  const Record *const worst = &overall->worst->record;
  Words shapes = WORDS(overall->worst->key.shape);
  FOR_EVERY(row, overall->rows) {
    const Estimate ratio = record_is_timed(worst) && record_is_timed(&row->record)
                               ? record_ratio(worst, &row->record)
                               : (Estimate){0};
    const bool is_alike =
        row->record.status == worst->status || row->record.status == STATUS_NOT_RETRIED;
    if (row != overall->worst && is_alike && (ratio.rough || ratio.low <= 1)) {
      APPEND(shapes, row->key.shape);
    }
  }
  return shapes;
}
