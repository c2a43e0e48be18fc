#include "compare/comparison.h"

enum { LEAST_SAMPLES = 3 };

static const Row *well_sampled(const Results *results, Key key) {
  const Row *const row = find_timed(results, key);
  return row != NULL && row->record.ms.count >= LEAST_SAMPLES ? row : NULL;
}

static void add_time(Changes *changes, const Outline *outline, Key key, size_t style) {
  const Key baseline =
      outline_key(outline, key.kind, key.impl != NULL ? outline->reference : NULL,
                  key.reader != NULL ? reader_names(changes->new_run).items[0] : NULL);
  const Row *const rows[] = {
      well_sampled(changes->new_run, key), well_sampled(changes->new_run, baseline),
      well_sampled(changes->old_run, key), well_sampled(changes->old_run, baseline)};
  if (rows[0] == NULL || rows[2] == NULL ||
      (changes->relative && (rows[1] == NULL || rows[3] == NULL || rows[0] == rows[1]))) {
    return;
  }
  const Estimate ratio =
      changes->relative
          ? double_ratio_estimate((const Samples[]){rows[0]->record.ms, rows[1]->record.ms,
                                                    rows[2]->record.ms, rows[3]->record.ms})
          : record_ratio(&rows[0]->record, &rows[2]->record);
  APPEND(changes->times,
         (TimeChange){key, style, median(rows[2]->record.ms), median(rows[0]->record.ms), ratio});
}

static void add_times(Changes *changes, const Outline *outline) {
  const Words readers = reader_names(changes->new_run);
  for (size_t i = 0; i < outline->impls.count; i++) {
    FOR_EVERY(reader, readers) {
      add_time(changes, outline,
               outline_key(outline, KIND_PROGRAM, outline->impls.items[i].name, reader), i);
    }
  }
  for (size_t i = 0; i < outline->impls.count; i++) {
    add_time(changes, outline,
             outline_key(outline, KIND_KERNEL, outline->impls.items[i].name, NULL), i);
  }
  for (size_t i = 0; i < readers.count; i++) {
    add_time(changes, outline, outline_key(outline, KIND_READER, NULL, readers.items[i]), i);
  }
}

static void add_verdicts(Changes *changes, const Outline *old_outline, const Outline *outline) {
  const Standings standings = standings_of(changes->new_run, outline);
  FOR_EACH(now, standings) {
    const Standing before =
        standing_of(changes->old_run, old_outline, now->key.impl, now->key.reader);
    if (standing_judged(now) && standing_judged(&before) && now->verdict != before.verdict) {
      APPEND(changes->verdicts,
             (VerdictChange){now->key, standing_label(&before), standing_label(now)});
    }
  }
}

static bool has_judged_pair(const Results *results, const Outline *outline, const char *impl) {
  const Words readers = reader_names(results);
  FOR_EVERY(reader, readers) {
    const Standing standing = standing_of(results, outline, impl, reader);
    if (standing_judged(&standing)) {
      return true;
    }
  }
  return false;
}

static void note_unmatched(Changes *changes, const Results *run, const Results *other,
                           const char *which) {
  Words names = {0};
  FOR_EACH(outline, run->outlines) {
    const Outline *const twin = find_named(NAMED(other->outlines), outline->name);
    if (twin == NULL) {
      APPEND(names, outline->name);
      continue;
    }
    FOR_EACH(impl, outline->impls) {
      if (has_judged_pair(run, outline, impl->name) && !has_judged_pair(other, twin, impl->name)) {
        APPEND(names, format("%s %s", outline->name, impl->name));
      }
    }
  }
  if (names.count > 0) {
    APPEND(changes->caveats, format("Only in the %s run: %s.", which, join(names, ", ")));
  }
}

static void add_caveats(Changes *changes) {
  const Results *const old_run = changes->old_run;
  const Results *const new_run = changes->new_run;
  if (changes->relative) {
    APPEND(changes->caveats, "The machines differ, so each row is compared relative to its own "
                             "run's baseline: the reference "
                             "implementation for kernels, the plainest reader for readers, and "
                             "both for whole programs.");
  }
  if (old_run->quick || new_run->quick) {
    APPEND(
        changes->caveats,
        "A quick run takes its verdicts on one shape, and its three samples give rough intervals.");
  }
  if (changes->limits_differ) {
    APPEND(changes->caveats, "The runs were judged against different limits.");
  }
  note_unmatched(changes, old_run, new_run, "old");
  note_unmatched(changes, new_run, old_run, "new");
  APPEND(changes->caveats,
         "Intervals cover the noise within each run, not a machine's drift between them.");
}

Changes find_changes(const Results *old_run, const Results *new_run) {
  Changes changes = {old_run, .new_run = new_run};
  const Fact machine[] = {FACT_CPU, FACT_CORES, FACT_SYSTEM};
  for (size_t i = 0; i < COUNT_OF(machine); i++) {
    changes.relative =
        changes.relative || !same_text(old_run->facts[machine[i]], new_run->facts[machine[i]]);
  }
  FOR_EACH(outline, new_run->outlines) {
    const Outline *const old_outline = find_named(NAMED(old_run->outlines), outline->name);
    if (old_outline != NULL) {
      changes.limits_differ |= old_outline->limits.cpu_ms != outline->limits.cpu_ms ||
                               old_outline->limits.memory_kib != outline->limits.memory_kib;
      add_times(&changes, outline);
      add_verdicts(&changes, old_outline, outline);
    }
  }
  add_caveats(&changes);
  return changes;
}

const char *change_direction(const TimeChange *change) {
  return change->ratio.low > 1 ? "slower" : change->ratio.high < 1 ? "faster" : "";
}
