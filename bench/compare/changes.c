#include <string.h>

#include "compare/comparison.h"
#include "report/prose.h"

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
          : ratio_estimate(rows[0]->record.ms, rows[2]->record.ms);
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

static void add_verdicts(Changes *changes, View old_view, View new_view) {
  const Standings standings = standings_of(new_view);
  FOR_EACH(now, standings) {
    const Standing before = standing_of(old_view, now->key.impl, now->key.reader);
    if (before.judged && now->verdict != before.verdict) {
      APPEND(changes->verdicts, (VerdictChange){now->key, before.verdict, now->verdict});
    }
  }
}

// Each problem, and each of its implementations that has a verdict.
static Words contents_of(const Results *results) {
  Words names = {0};
  FOR_EACH(outline, results->outlines) {
    APPEND(names, outline->name);
    const Standings standings = standings_of((View){results, outline});
    FOR_EACH(standing, standings) {
      APPEND(names, format("%s %s", outline->name, standing->key.impl));
    }
  }
  return names;
}

static void note_unmatched(Changes *changes, const Results *run, const Results *other,
                           const char *which) {
  const Words contents = contents_of(run);
  const Words matched = contents_of(other);
  Words names = {0};
  FOR_EVERY(name, contents) {
    if (!words_contain(matched, name) && !words_contain(names, name) &&
        !words_contain(names, copy_text(name, strcspn(name, " ")))) {
      APPEND(names, name);
    }
  }
  if (names.count > 0) {
    APPEND(changes->caveats, format("Only in the %s run: %s.", which, join(names, ", ")));
  }
}

Changes find_changes(const Results *old_run, const Results *new_run) {
  Changes changes = {old_run, .new_run = new_run};
  const Fact machine[] = {FACT_CPU, FACT_CORES, FACT_SYSTEM};
  for (size_t i = 0; i < COUNT_OF(machine); i++) {
    changes.relative |= !same_text(old_run->facts[machine[i]], new_run->facts[machine[i]]);
  }
  if (changes.relative) {
    APPEND(changes.caveats, "The machines differ, so each row is compared relative to its own "
                            "run's baseline: the reference "
                            "implementation for kernels, the plainest reader for readers, and both "
                            "for whole programs.");
  }
  if (old_run->quick || new_run->quick) {
    APPEND(changes.caveats, "A quick run takes its verdicts on one shape, from three samples.");
  }
  FOR_EACH(outline, new_run->outlines) {
    const Outline *const before = find_named(NAMED(old_run->outlines), outline->name);
    if (before == NULL) {
      continue;
    }
    add_times(&changes, outline);
    add_verdicts(&changes, (View){old_run, before}, (View){new_run, outline});
    if (before->limits.cpu_ms != outline->limits.cpu_ms ||
        before->limits.memory_kib != outline->limits.memory_kib) {
      APPEND(changes.caveats,
             format("The runs of %s were judged against different limits.", outline->name));
    }
  }
  note_unmatched(&changes, old_run, new_run, "old");
  note_unmatched(&changes, new_run, old_run, "new");
  APPEND(changes.caveats, "Intervals cover the noise within each run, not a machine's drift "
                          "between them. " ROUGH_LEGEND);
  return changes;
}
