#include "measure/kept_runs.h"

#include <string.h>

#include "model/identity.h"

// Where a run would be stopped matters only if it was.
static uint64_t digest_rules(uint64_t digest, Rules rules) {
  const double facts[] = {rules.limits.cpu_ms, (double)rules.limits.memory_kib, rules.slowdown,
                          (double)rules.stack_kib, rules.manner};
  return digest_bytes(digest, (const char *)facts, sizeof facts);
}

static bool ran_long_enough(const KeptRuns *runs, Rules rules) {
  return runs->last.stop != STOP_CPU || (rules.stop_ms > 0 && runs->stop_ms >= rules.stop_ms);
}

StoreKey key_of_runs(const Cell *cell) {
  Arena temporary;
  arena_begin(&temporary);
  const Task *const task = cell->task;
  const uint64_t test = digest_check(digest_input(0, task, cell->test), task, cell->test);
  const StoreKey key = {.table = digest_text(digest_program(0, cell->program), task->outline.name),
                        .entry = digest_rules(test, cell->rules)};
  arena_end(&temporary);
  return key;
}

// In the store, a trial's texts follow its runs, each with a zero byte.
static void write_text(FILE *stream, const char *text) {
  fprintf(stream, "%s%c", text != NULL ? text : "", '\0');
}

static const char *read_next_text(const char **bytes) {
  const char *const text = *bytes;
  *bytes += strlen(text) + 1;
  return *text != '\0' ? text : NULL;
}

bool recall_runs(Cell *cell, KeptRuns *runs) {
  Arena temporary;
  arena_begin(&temporary);
  const Stored stored = store_recall(cell->key);
  const bool is_kept = stored.size > sizeof *runs;
  if (is_kept) {
    memcpy(runs, stored.bytes, sizeof *runs);
    const char *texts = stored.bytes + sizeof *runs;
    runs->last.complaint = read_next_text(&texts);
    runs->last.printed = read_next_text(&texts);
    runs->last.answer_file = read_next_text(&texts);
    runs->last.other_files = read_next_text(&texts);
    runs->last = trial_kept_in(temporary.outer, runs->last);
  }
  arena_end(&temporary);
  if (!is_kept || !ran_long_enough(runs, cell->rules)) {
    return false;
  }
  cell->dependencies = stored.dependencies;
  return true;
}

void keep_runs(const Cell *cell) {
  const Record *const record = &cell->record;
  const Trial *const last = &cell->last;
  if (cell->dependencies == DEPENDENCIES_UNKNOWN || has_error(cell->task->error) ||
      last->stop == STOP_WALL || last->stop == STOP_SIGNAL || last->strayed ||
      killed_from_outside(last) || cell_verdict(cell) == VERDICT_BORDERLINE) {
    return;
  }
  KeptRuns runs = {.last = *last,
                   .count = SMALLER(record->ms.count, MOST_KEPT_SAMPLES),
                   .first_ms = cell->first_ms,
                   .stop_ms = cell->rules.stop_ms,
                   .within_memory_ms = record->within_memory_ms,
                   .peak_kib = record_peak_kib(record),
                   .sharers = cell->sharers};
  for (size_t i = 0; i < runs.count; i++) {
    runs.ms[i] = record->ms.items[i];
  }
  char *bytes = NULL;
  size_t size = 0;
  FILE *const stream = require_memory(open_memstream(&bytes, &size));
  fwrite(&runs, sizeof runs, 1, stream);
  write_text(stream, last->complaint);
  write_text(stream, last->printed);
  write_text(stream, last->answer_file);
  write_text(stream, last->other_files);
  if (fclose(stream) == 0) {
    store_keep(cell->key,
               (Stored){.bytes = bytes, .size = size, .dependencies = cell->dependencies});
  }
  free(bytes);
}
