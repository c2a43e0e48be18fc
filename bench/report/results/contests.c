// Which rows are set side by side, and what was found of them.
#include "report/results/results.h"

// The ranges of one or two runs would part by chance.
enum { LEAST_RUNS = 3 };

// One run in many is held up by some milliseconds.
static const double CLEAR_GAP_MS = 10;

bool clearly_faster(const Row *faster, const Row *slower) {
  const Estimate ratio = row_ratio(slower, faster);
  if (SMALLER(faster->record.ms.count, slower->record.ms.count) >= LEAST_RUNS) {
    return ratio.low > 1;
  }
  return ratio.low > CLEAR_FACTOR &&
         median(slower->record.ms) - median(faster->record.ms) > CLEAR_GAP_MS;
}

// At the statement's length or, where the earlier one is too slow to be sampled well there, the
// largest under it.
static Contest contest_of(View view, Key earlier, Key key) {
  Contest contest = {0};
  const uint32_t longest = key.length;
  FOR_EVERY(row, view.results->rows) {
    earlier.length = key.length = row->key.length;
    const bool serves = same_key(row->key, earlier) && key.length <= longest &&
                        row->record.ms.count >= (key.length < longest ? LEAST_RUNS : 1) &&
                        (contest.baseline == NULL || key.length > contest.baseline->key.length);
    if (serves && find_timed(view.results, key) != NULL) {
      contest = (Contest){row, find_timed(view.results, key)};
    }
  }
  return contest;
}

Contest ladder_step(View view, Kind kind, const char *name) {
  const Entries rungs = kind == KIND_KERNEL ? view.outline->impls : view.results->readers;
  Contest step = {0};
  for (size_t i = require_index(NAMED(rungs), "rung", name); step.baseline == NULL && i-- > 0;) {
    step = contest_of(view, part_key(view.outline, kind, rungs.items[i].name),
                      part_key(view.outline, kind, name));
  }
  return step;
}

Contest at_largest_length(View view, Contest contest) {
  if (contest.baseline->key.kind != KIND_KERNEL) {
    return contest;
  }
  FOR_EVERY(row, rows_by_length(view, KIND_KERNEL, contest.baseline->key.impl)) {
    Key key = row->key;
    key.impl = contest.challenger->key.impl;
    const Row *const rival = find_timed(view.results, key);
    if (rival != NULL && key.length > contest.baseline->key.length &&
        key.length <= view.outline->length) {
      contest = (Contest){row, rival};
    }
  }
  return contest;
}

const Row *longest_explained(View view, const char *kernel) {
  static const double LONGEST_MS = 300;
  const Row *longest = NULL;
  FOR_EVERY(row, rows_by_length(view, KIND_KERNEL, kernel)) {
    if (longest == NULL || median(row->record.ms) <= LONGEST_MS) {
      longest = row;
    }
  }
  return is_right(view, kernel) ? longest : NULL;
}

// Each against the next faster one.
static Contests kernel_steps(View view) {
  Contests steps = {0};
  const Row *slower = NULL;
  FOR_EACH(impl, view.outline->impls) {
    const Row *const own = longest_explained(view, impl->name);
    if (own != NULL && slower != NULL) {
      Key key = slower->key;
      key.impl = impl->name;
      const Row *const faster = find_timed(view.results, key);
      if (faster != NULL) {
        APPEND(steps, (Contest){slower, faster});
      }
    }
    slower = own != NULL ? own : slower;
  }
  return steps;
}

Contest differing_parts(View view, const Comparison *comparison) {
  const Contender sides[] = {comparison->baseline, comparison->challenger};
  return same_text(sides[0].impl, sides[1].impl)
             ? contest_of(view, part_key(view.outline, KIND_READER, sides[0].reader),
                          part_key(view.outline, KIND_READER, sides[1].reader))
             : contest_of(view, part_key(view.outline, KIND_KERNEL, sides[0].impl),
                          part_key(view.outline, KIND_KERNEL, sides[1].impl));
}

static void add_once(Contests *contests, Contest contest) {
  FOR_EACH(known, *contests) {
    if (known->baseline == contest.baseline && known->challenger == contest.challenger) {
      return;
    }
  }
  if (contest.baseline != NULL) {
    APPEND(*contests, contest);
  }
}

// Where none is filed as accepted, those that pass are.
static Contest accepted_extremes(View view) {
  const Entries impls = view.outline->impls;
  const bool filed = ANY(impl, impls, same_text(impl.expected.name, "AC"));
  Rows rows = {0};
  FOR_EACH(impl, impls) {
    const Row *const row =
        find_timed(view.results, outline_key(view.outline, KIND_PROGRAM, impl->name, NULL));
    if (row != NULL && overall_result_of(view, impl->name, NULL).verdict <= VERDICT_BORDERLINE &&
        same_text(impl->expected.name, filed ? "AC" : NULL)) {
      APPEND(rows, row);
    }
  }
  SORT_BY(row, rows, record_rank(&row->record));
  return rows.count > 1 ? (Contest){rows.items[rows.count - 1], rows.items[0]} : (Contest){0};
}

// The readers' ladder is measured on the first problem.
Contests explained_contests(View view) {
  const Results *const results = view.results;
  if (view.outline->of_kernels) {
    return kernel_steps(view);
  }
  Contests contests = {0};
  if (results->readers.count == 0) {
    add_once(&contests, accepted_extremes(view));
    return contests;
  }
  FOR_EACH(impl, view.outline->impls) {
    add_once(&contests, ladder_step(view, KIND_KERNEL, impl->name));
  }
  FOR_EACH(comparison, view.outline->comparisons) {
    if (comparison->headline != NULL) {
      add_once(&contests, differing_parts(view, comparison));
    }
  }
  if (view.outline == results->outlines.items) {
    FOR_EACH(reader, results->readers) {
      add_once(&contests, ladder_step(view, KIND_READER, reader->name));
    }
  }
  return contests;
}

const Reason *find_reason(const Results *results, Contest contest) {
  if (contest.baseline == NULL) {
    return NULL;
  }
  const Key keys[] = {contest.baseline->key, contest.challenger->key};
  FOR_EACH(reason, results->reasons) {
    if ((same_key(reason->slower, keys[0]) && same_key(reason->faster, keys[1])) ||
        (same_key(reason->slower, keys[1]) && same_key(reason->faster, keys[0]))) {
      return reason;
    }
  }
  return NULL;
}
