// The tables and sentences on a user's kernels.
#include "measure/crossings.h"
#include "report/prose.h"

static Entries right_kernels(View view) {
  return FILTER(Entries, impl, view.outline->impls, is_right(view, impl.name));
}

// Their rows at one N.
static Rows rows_at(View view, uint32_t length) {
  Rows rows = {0};
  FOR_EACH(impl, right_kernels(view)) {
    Key key = part_key(view.outline, KIND_KERNEL, impl->name);
    key.length = length;
    APPEND(rows, find_row(view.results, key));
  }
  return rows;
}

// From a few runs, only a lead that no noise could give counts.
static bool beats(const Row *leader, const Row *other) {
  const Estimate ratio = row_ratio(other, leader);
  return ratio.rough ? median(other->record.ms) > CLEAR_FACTOR * median(leader->record.ms)
                     : ratio.low > WINNING_MARGIN;
}

static const char *winner_at(View view, uint32_t length) {
  const Rows all = rows_at(view, length);
  const Rows rows = FILTER(Rows, row, all, row != NULL && record_is_timed(&row->record));
  SORT_BY(row, rows, median(row->record.ms));
  if (rows.count == 0 || ANY(row, rows, row != rows.items[0] && !beats(rows.items[0], row))) {
    return NULL;
  }
  return rows.items[0]->key.impl;
}

static SizeWinners winners_of(View view) {
  SizeWinners winners = {0};
  FOR_EACH(impl, right_kernels(view)) {
    FOR_EVERY(row, rows_by_length(view, KIND_KERNEL, impl->name)) {
      const uint32_t length = row->key.length;
      if (!ANY(known, winners, known.length == length)) {
        APPEND(winners, (SizeWinner){.length = length, .name = winner_at(view, length)});
      }
    }
  }
  SORT_BY(size, winners, size.length);
  return winners;
}

const char *describe_fastest_kernels(View view) {
  const SizeWinners winners = winners_of(view);
  if (right_kernels(view).count < 2 || winners.count == 0) {
    return "";
  }
  const char *const shape = view.outline->timing_shape;
  if (!ANY(size, winners, size.name != NULL)) {
    return format("On %s, there is no clear winner.", shape);
  }
  return winners.items[0].length > 0 ? format("On %s, %s", shape, describe_winners(winners))
                                     : format("On %s, %s wins.", shape, winners.items[0].name);
}

bool has_curves(View view) { return winners_of(view).count > 1; }

void add_curves(Table *table, View view) {
  const Entries kernels = right_kernels(view);
  const Words names = MAP(Words, impl, kernels, format(">%s", impl.name));
  APPEND(*table, WORDS_AND(words_joined(WORDS(">N"), names), kernels.count > 1 ? "winner" : ""));
  const SizeWinners winners = winners_of(view);
  for (size_t i = 0; i < winners.count && winners.count > 1; i++) {
    const SizeWinner size = winners.items[i];
    Words cells = WORDS(show_count(size.length));
    FOR_EVERY(row, rows_at(view, size.length)) {
      APPEND(cells, row != NULL ? show_row_time(view.outline, row) : "dropped");
    }
    if (kernels.count > 1) {
      APPEND(cells, size.name != NULL ? size.name : "none");
    }
    APPEND(*table, cells);
  }
}

Words describe_steps(View view) {
  Words steps = {0};
  FOR_EVERY(step, explained_contests(view)) {
    const uint32_t length = step.baseline->key.length;
    APPEND(steps,
           trim(format("%s%s. %s", length > 0 ? format("At N = %s, ", show_count(length)) : "",
                       describe_contest(step.baseline, step.challenger),
                       describe_reason(view, step))));
  }
  return steps;
}
