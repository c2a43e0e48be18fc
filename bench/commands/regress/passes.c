#include "commands/regress/passes.h"

#include <inttypes.h>

#include "process/cache.h"
#include "process/machine.h"

#define CACHE_SECTION "passes"

uint64_t passes_digest(const Task *task, const Task *base) {
  const uint64_t cases =
      task->loader->cases_footprint != NULL ? task->loader->cases_footprint(task) : 0;
  const uint64_t reference = base != NULL && base->usual != NULL ? base->usual->build.footprint : 0;
  const Limits limits = task->outline.limits;
  return cases == 0 ? 0
                    : digest_text(instrument_digest(),
                                  format("%" PRIx64 " %" PRIx64 " %a %" PRIu64, cases, reference,
                                         limits.cpu_ms, limits.memory_kib));
}

static uint64_t key_of(const GateRow *row, uint64_t digest) {
  const Program *const program = row->programs[TREE];
  return digest == 0 || program == NULL || program->build.footprint == 0 ||
                 !program_available(program)
             ? 0
             : digest_text(digest_number(digest, program->build.footprint),
                           format("%s %d", row->name, program == row->tasks[TREE]->usual));
}

bool recall_pass(GateRow *row, uint64_t digest) {
  const uint64_t key = key_of(row, digest);
  const char *const text = key != 0 ? cache_read(CACHE_SECTION, key) : NULL;
  const Words fields = split_blanks(text != NULL ? text : "");
  LimitCheck check = {0};
  if (fields.count != 3 || !parse_decimal(fields.items[0], &check.cpu_ms) ||
      !parse_unsigned(fields.items[1], &check.peak_kib) ||
      !parse_decimal(fields.items[2], &check.limit_ms)) {
    return false;
  }
  row->limit_check = check;
  return true;
}

// One that came close to a limit is tried again each time.
void remember_pass(const GateRow *row, uint64_t digest) {
  const LimitCheck check = row->limit_check;
  const uint64_t key = key_of(row, digest);
  if (key != 0 && !check.close && !row_has_fault(row, CHECK_ANSWER) &&
      !row_has_fault(row, CHECK_LIMIT) && row->skipped == NULL) {
    cache_write(CACHE_SECTION, key,
                format("%f %" PRIu64 " %f\n", check.cpu_ms, check.peak_kib,
                       row->tasks[TREE]->outline.limits.cpu_ms));
  }
}
