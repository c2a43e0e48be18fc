// The tables of programs that form no grid.
#include "report/prose.h"

void add_solutions(Table *table, View view) {
  TABLE_ROW(*table, "solution", "expected", "verdict", "worst input", ">CPU time", ">of the limit",
            ">peak memory");
  FOR_EACH(impl, view.outline->impls) {
    const Standing standing = standing_of(view, impl->name, NULL);
    const Row *const worst = standing.worst;
    if (worst == NULL) {
      continue;
    }
    TABLE_ROW(*table, impl->name, impl->expected.name != NULL ? impl->expected.name : "",
              standing.judged                                   ? verdict_name(standing.verdict)
              : same_text(worst->record.detail, DOES_NOT_BUILD) ? verdict_name(VERDICT_CE)
                                                                : "skipped",
              standing.judged ? worst->key.shape : NULL,
              standing.verdict < VERDICT_WA ? show_row_estimate(view.outline, worst) : NULL,
              record_is_timed(&worst->record)
                  ? format("%s%%", show_number(100 * median(worst->record.ms) /
                                               view.outline->limits.cpu_ms))
                  : "",
              show_kib(standing.peak_kib));
  }
}

void add_race(Table *table, View view) {
  const Rows all =
      MAP(Rows, impl, view.outline->impls, timed_row(view, KIND_PROGRAM, impl.name, NULL));
  const Rows rows = FILTER(Rows, row, all, row != NULL);
  SORT_BY(row, rows, record_rank(&row->record));
  TABLE_ROW(*table, "solution", "language", ">CPU time", ">against the first", ">wall time");
  FOR_EVERY(row, rows) {
    const Entry *const impl = find_named(NAMED(view.outline->impls), row->key.impl);
    const Row *const wall = usual_row(view, KIND_WALL, impl->name, NULL);
    TABLE_ROW(*table, impl->name, impl->summary, show_row_estimate(view.outline, row),
              row == rows.items[0] ? ""
                                   : show_ratio(record_ratio(&row->record, &rows.items[0]->record)),
              wall != NULL ? show_row_time(view.outline, wall) : "");
  }
}
