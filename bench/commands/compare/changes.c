#include <math.h>

#include "commands/compare/comparison.h"
#include "report/prose.h"

static bool well_sampled(const Row *row) {
  return row != NULL && row->record.ms.count >= LEAST_SAMPLES;
}

typedef LIST_OF(Key) Keys;

// Programs, kernels and readers, each on the timing shape and then on the others.
static Keys keys_of(const Results *results, const Outline *outline) {
  const Words readers = reader_names(results);
  Keys timed = {0};
  FOR_EACH(impl, outline->impls) {
    FOR_EVERY(reader, readers) {
      APPEND(timed, outline_key(outline, KIND_PROGRAM, impl->name, reader));
    }
  }
  FOR_EACH(impl, outline->impls) {
    APPEND(timed, part_key(outline, KIND_KERNEL, impl->name));
  }
  FOR_EVERY(reader, readers) {
    APPEND(timed, part_key(outline, KIND_READER, reader));
  }
  Keys keys = {0};
  FOR_EVERY(key, timed) {
    APPEND(keys, key);
    FOR_EACH(shape, outline->shapes) {
      if (!same_text(shape->name, outline->timing_shape)) {
        APPEND(keys, key_on(outline, key, shape->name));
      }
    }
  }
  return keys;
}

// Under other settings, the same sources are not the same program.
static RowPairs find_pairs(Changes *changes) {
  const bool alike = !changes->relative && changes->settings.count == 0;
  RowPairs found = {0};
  FOR_EACH(outline, changes->new_run->outlines) {
    FOR_EVERY(key, keys_of(changes->new_run, outline)) {
      const RowPair pairs = {.old_row = find_timed(changes->old_run, key),
                             .new_row = find_timed(changes->new_run, key),
                             .control =
                                 alike && same_sources(changes->old_run, changes->new_run, key)};
      if (well_sampled(pairs.old_row) && well_sampled(pairs.new_row)) {
        APPEND(found, pairs);
      } else if (pairs.old_row != NULL && pairs.new_row != NULL) {
        changes->too_few++;
      }
    }
  }
  return found;
}

static Key baseline_of(const Changes *changes, const Outline *outline, Key key) {
  return outline_key(outline, key.kind, key.impl != NULL ? outline->reference : NULL,
                     key.reader != NULL ? reader_names(changes->new_run).items[0] : NULL);
}

// False where a run lacks the baseline.
static bool relative_ratio(const Changes *changes, Key baseline, const RowPair *pair,
                           Estimate *ratio) {
  const Row *const before = find_timed(changes->old_run, baseline);
  const Row *const now = find_timed(changes->new_run, baseline);
  if (!well_sampled(before) || !well_sampled(now)) {
    return false;
  }
  const Samples samples[] = {pair->new_row->record.ms, now->record.ms, pair->old_row->record.ms,
                             before->record.ms};
  *ratio = allow_for_drift(&changes->drift, double_ratio_estimate(samples));
  return true;
}

// Kernels and readers are counted, on the timing shape.
static double instruction_ratio(const Changes *changes, const Outline *outline, Key key) {
  const Row *const now = find_counts((View){changes->new_run, outline}, key.impl, key.reader);
  const Row *const before = now != NULL ? find_row(changes->old_run, now->key) : NULL;
  return key.kind != KIND_PROGRAM && before != NULL && same_text(now->key.shape, key.shape) &&
                 before->events[EVENT_INSTRUCTIONS] > 0 && now->events[EVENT_INSTRUCTIONS] > 0
             ? per_value(now, EVENT_INSTRUCTIONS) / per_value(before, EVENT_INSTRUCTIONS)
             : NAN;
}

static bool follows(TimeChanges times, Key key) {
  if (times.count == 0) {
    return false;
  }
  const Key last = times.items[times.count - 1].key;
  key.shape = last.shape;
  key.length = last.length;
  return same_key(key, last);
}

static void add_time(Changes *changes, const RowPair *pair) {
  const Key key = pair->new_row->key;
  const Outline *const outline = find_named(NAMED(changes->new_run->outlines), key.problem);
  TimeChange change = {
      .key = key,
      .style = key.impl != NULL
                   ? require_index(NAMED(outline->impls), "implementation", key.impl)
                   : require_index(NAMED(changes->new_run->readers), "reader", key.reader),
      .first_shape = !follows(changes->times, key),
      .same_sources = same_sources(changes->old_run, changes->new_run, key),
      .old_ms = median(pair->old_row->record.ms),
      .new_ms = median(pair->new_row->record.ms),
      .ratio = drifted_ratio(&changes->drift, pair),
      .instructions = instruction_ratio(changes, outline, key)};
  const Key baseline = baseline_of(changes, outline, key);
  change.baseline = changes->relative ? key_name(baseline) : NULL;
  if (changes->relative && same_key(key, baseline)) {
    APPEND(changes->baselines, change);
  } else if (!changes->relative || relative_ratio(changes, baseline, pair, &change.ratio)) {
    APPEND(changes->times, change);
  }
}

static void add_verdicts(Changes *changes, View old_view, View new_view) {
  FOR_EACH(now, overall_results_of(new_view)) {
    const OverallResult before = overall_result_of(old_view, now->key.impl, now->key.reader);
    if (before.judged && now->verdict != before.verdict) {
      APPEND(changes->verdicts,
             (VerdictChange){.key = now->key,
                             .old_verdict = before.verdict,
                             .new_verdict = now->verdict,
                             .old_time = show_row_time(old_view.outline, before.worst),
                             .new_time = show_row_time(new_view.outline, now->worst)});
    }
  }
}

Changes find_changes(const Results *old_run, const Results *new_run) {
  Changes changes = {.old_run = old_run,
                     .new_run = new_run,
                     .relative = !same_machine(old_run, new_run),
                     .settings = differing_settings(old_run, new_run)};
  changes.drift = drift_of(find_pairs(&changes));
  FOR_EACH(pair, changes.drift.pairs) {
    add_time(&changes, pair);
  }
  FOR_EACH(outline, new_run->outlines) {
    const Outline *const before = find_named(NAMED(old_run->outlines), outline->name);
    if (before != NULL) {
      add_verdicts(&changes, (View){old_run, before}, (View){new_run, outline});
    }
  }
  return changes;
}

const char *direction_of(const TimeChange *change) {
  if (change->ratio.low > 1) {
    return "slower";
  }
  return change->ratio.high < 1 ? "faster" : NULL;
}

double resolution_of(const TimeChange *change) {
  return fmax(change->ratio.high / change->ratio.value, change->ratio.value / change->ratio.low);
}

double resolution_quantile(const Changes *changes, double fraction) {
  const Samples factors = MAP(Samples, change, changes->times, resolution_of(&change));
  return factors.count > 0 ? quantile(factors, fraction) : NAN;
}
