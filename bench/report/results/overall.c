// What the rows of one pair come to.
#include "report/results/results.h"

// By the rule that holds for the cells that its rows were.
static void find_worst_case(OverallResult *overall, const Outline *outline) {
  Arena temporary;
  arena_begin(&temporary);
  Cell *const all = allocate(overall->rows.count, sizeof *all);
  Cells cells = {0};
  FOR_EVERY(row, overall->rows) {
    Cell *const cell = &all[cells.count];
    cell->record = row->record;
    cell->rules.limits = limits_on(outline, row->key);
    APPEND(cells, cell);
    overall->judged = row->record.status != STATUS_SKIPPED;
  }
  overall->worst = overall->rows.items[slowest_of(cells) - all];
  overall->verdict = worst_verdict(cells);
  overall->peak_kib = highest_peak_kib(cells);
  arena_end(&temporary);
}

// A user's kernel is also checked on its curve, and on small inputs.
static void add_other_failures(OverallResult *overall, const Results *results) {
  FOR_EVERY(row, results->rows) {
    if (record_failed(&row->record) && same_text(row->key.problem, overall->key.problem) &&
        same_text(row->key.impl, overall->key.impl) && !ANY(known, overall->rows, known == row)) {
      APPEND(overall->rows, row);
    }
  }
}

OverallResult overall_result_of(View view, const char *impl, const char *reader) {
  OverallResult overall = {.key =
                               outline_key(view.outline, judged_kind(view.outline), impl, reader)};
  FOR_EACH(shape, view.outline->shapes) {
    const Row *const row = find_row(view.results, key_on(view.outline, overall.key, shape->name));
    if (row != NULL) {
      APPEND(overall.rows, row);
    }
  }
  if (view.outline->of_kernels) {
    add_other_failures(&overall, view.results);
  }
  if (overall.rows.count > 0) {
    find_worst_case(&overall, view.outline);
  }
  return overall;
}

bool is_right(View view, const char *impl) {
  const OverallResult overall = overall_result_of(view, impl, NULL);
  return overall.judged && !ANY(row, overall.rows, record_failed(&row->record));
}

OverallResults overall_results_of(View view) {
  OverallResults all = {0};
  const Words readers = reader_names(view.results);
  FOR_EACH(impl, view.outline->impls) {
    FOR_EVERY(reader, readers) {
      const OverallResult overall = overall_result_of(view, impl->name, reader);
      if (overall.judged) {
        APPEND(all, overall);
      }
    }
  }
  return all;
}

Words worst_shapes(const OverallResult *overall) {
  const Record *const worst = &overall->worst->record;
  Words shapes = WORDS(overall->worst->key.shape);
  FOR_EVERY(row, overall->rows) {
    const Estimate ratio = record_is_timed(worst) && record_is_timed(&row->record)
                               ? row_ratio(overall->worst, row)
                               : (Estimate){0};
    const bool is_alike =
        row->record.status == worst->status || row->record.status == STATUS_NOT_RETRIED;
    if (row != overall->worst && is_alike && (ratio.rough || ratio.low <= 1)) {
      APPEND(shapes, row->key.shape);
    }
  }
  return shapes;
}
