#include "compare/changes.h"

enum { LEAST_SAMPLES = 3 };

static const Row *well_sampled(const Results *results, Key key) {
  const Row *const row = find_timed(results, key);
  return row != NULL && row->ms.count >= LEAST_SAMPLES ? row : NULL;
}

static void add_time(Changes *changes, const Subject *subject, Key key, size_t style) {
  const Key baseline =
      subject_key(subject, key.kind, key.impl != NULL ? subject->reference : NULL,
                  key.reader != NULL ? changes->new_run->readers.items[0].name : NULL);
  const Row *const rows[] = {
      well_sampled(changes->new_run, key), well_sampled(changes->new_run, baseline),
      well_sampled(changes->old_run, key), well_sampled(changes->old_run, baseline)};
  if (rows[0] == NULL || rows[2] == NULL ||
      (changes->relative && (rows[1] == NULL || rows[3] == NULL || rows[0] == rows[1]))) {
    return;
  }
  const Estimate ratio = changes->relative
                             ? double_ratio_estimate((const Samples[]){rows[0]->ms, rows[1]->ms,
                                                                       rows[2]->ms, rows[3]->ms})
                             : ratio_estimate(rows[0]->ms, rows[2]->ms);
  APPEND(changes->times, (TimeChange){key, style, median(rows[2]->ms), median(rows[0]->ms), ratio});
}

static void add_times(Changes *changes, const Subject *subject) {
  const Entries readers = changes->new_run->readers;
  for (size_t i = 0; i < subject->impls.count; i++) {
    FOR_EACH(reader, readers) {
      add_time(changes, subject,
               subject_key(subject, KIND_PROGRAM, subject->impls.items[i].name, reader->name), i);
    }
  }
  for (size_t i = 0; i < subject->impls.count; i++) {
    add_time(changes, subject,
             subject_key(subject, KIND_KERNEL, subject->impls.items[i].name, NULL), i);
  }
  for (size_t i = 0; i < readers.count; i++) {
    add_time(changes, subject, subject_key(subject, KIND_READER, NULL, readers.items[i].name), i);
  }
}

static void add_verdicts(Changes *changes, const Subject *old_subject, const Subject *subject) {
  const Standings standings = standings_of(changes->new_run, subject);
  FOR_EACH(now, standings) {
    const Standing before =
        standing_of(changes->old_run, old_subject, now->key.impl, now->key.reader);
    if (standing_judged(now) && standing_judged(&before) && now->verdict != before.verdict) {
      APPEND(changes->verdicts,
             (VerdictChange){now->key, standing_label(&before), standing_label(now)});
    }
  }
}

static bool has_judged_pair(const Results *results, const Subject *subject, const char *impl) {
  FOR_EACH(reader, results->readers) {
    const Standing standing = standing_of(results, subject, impl, reader->name);
    if (standing_judged(&standing)) {
      return true;
    }
  }
  return false;
}

static void note_unmatched(Changes *changes, const Results *run, const Results *other,
                           const char *which) {
  Words names = {0};
  FOR_EACH(subject, run->subjects) {
    const Subject *const twin = find_subject(other, subject->name);
    if (twin == NULL) {
      APPEND(names, subject->name);
      continue;
    }
    FOR_EACH(impl, subject->impls) {
      if (has_judged_pair(run, subject, impl->name) && !has_judged_pair(other, twin, impl->name)) {
        APPEND(names, format("%s %s", subject->name, impl->name));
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
  if (old_run->limits.cpu_ms != new_run->limits.cpu_ms ||
      old_run->limits.memory_kib != new_run->limits.memory_kib) {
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
  FOR_EACH(subject, new_run->subjects) {
    const Subject *const old_subject = find_subject(old_run, subject->name);
    if (old_subject != NULL) {
      add_times(&changes, subject);
      add_verdicts(&changes, old_subject, subject);
    }
  }
  add_caveats(&changes);
  return changes;
}

const char *change_direction(const TimeChange *change) {
  return change->ratio.low > 1 ? "slower" : change->ratio.high < 1 ? "faster" : "";
}
