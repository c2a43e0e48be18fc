#include "measure/cell.h"

#include <string.h>

#include "problem/identity.h"

static uint64_t digest_rules(uint64_t digest, Rules rules) {
  const double facts[] = {rules.limits.cpu_ms, (double)rules.limits.memory_kib, rules.slowdown,
                          rules.stop_ms,       (double)rules.stack_kib,         rules.manner,
                          rules.margin};
  return digest_bytes(digest, (const char *)facts, sizeof facts);
}

static StoreKey key_of(const Subject *subject) {
  const void *const mark = memory_mark();
  const Task *const task = subject->task;
  const uint64_t test = digest_check(digest_input(0, task, subject->test), task, subject->test);
  const StoreKey key = {.table =
                            digest_text(digest_program(0, subject->program), task->outline.name),
                        .entry = digest_rules(test, subject->rules)};
  memory_release(mark);
  return key;
}

bool cell_recall(Subject *subject, KeptRuns *runs) {
  subject->key = key_of(subject);
  const void *const mark = memory_mark();
  const Stored stored = store_recall(subject->key);
  if (stored.size == sizeof *runs) {
    memcpy(runs, stored.bytes, sizeof *runs);
    subject->dependencies = stored.dependencies;
  }
  memory_release(mark);
  return stored.size == sizeof *runs;
}

void cell_keep(const Subject *subject) {
  const Record *const record = &subject->record;
  const Trial *const last = &subject->last;
  if (subject->dependencies == DEPENDENCIES_UNKNOWN || has_error(subject->task->error) ||
      last->stop == STOP_WALL || last->stop == STOP_SIGNAL || last->strayed ||
      killed_from_outside(last) || subject_verdict(subject) == VERDICT_BORDERLINE) {
    return;
  }
  KeptRuns runs = {.last = *last,
                   .count = SMALLER(record->ms.count, MOST_KEPT_SAMPLES),
                   .first_ms = subject->first_ms,
                   .within_memory_ms = record->within_memory_ms,
                   .peak_kib = record_peak_kib(record),
                   .sharers = subject->sharers};
  for (size_t i = 0; i < runs.count; i++) {
    runs.ms[i] = record->ms.items[i];
  }
  store_keep(subject->key, (Stored){.bytes = (const char *)&runs,
                                    .size = sizeof runs,
                                    .dependencies = subject->dependencies});
}
