#include "commands/regress/passes.h"

#include <inttypes.h>
#include <string.h>

#include "model/identity.h"
#include "process/store.h"

uint64_t passes_digest(const Task *task, const Task *base) {
  const uint64_t cases =
      task->loader->cases_footprint != NULL ? task->loader->cases_footprint(task) : 0;
  if (cases == 0) {
    return 0;
  }
  const uint64_t reference = base != NULL && base->usual != NULL ? base->usual->build.footprint : 0;
  const Limits limits = task->outline.limits;
  return digest_text(digest_time_factors(cases, task), format("%" PRIx64 " %a %" PRIu64, reference,
                                                              limits.cpu_ms, limits.memory_kib));
}

static bool is_identified(const GateRow *row) {
  const Program *const program = row->programs[TREE];
  return row->passes_digest != 0 && program != NULL && program->build.footprint != 0 &&
         program_available(program);
}

// The two footprints cover every file that the runs could read.
static StoreKey key_of(const GateRow *row) {
  const Task *const task = row->tasks[TREE];
  const Program *const program = row->programs[TREE];
  const uint64_t code = digest_number(row->passes_digest, program->build.footprint);
  return (StoreKey){.table = digest_text(0, format("passes of %s", task->outline.name)),
                    .entry = digest_number(digest_text(code, row->name), program == task->usual)};
}

bool recall_pass(GateRow *row) {
  const Stored stored = is_identified(row) ? store_recall(key_of(row)) : (Stored){0};
  if (stored.size != sizeof row->limit_check) {
    return false;
  }
  memcpy(&row->limit_check, stored.bytes, stored.size);
  return true;
}

// One that came close to a limit is tried again each time.
void remember_pass(const GateRow *row) {
  if (!is_identified(row) || row->limit_check.close || row_has_fault(row, CHECK_ANSWER) ||
      row_has_fault(row, CHECK_LIMIT) || row->skipped != NULL) {
    return;
  }
  LimitCheck check = row->limit_check;
  check.limit_ms = row->tasks[TREE]->outline.limits.cpu_ms;
  store_keep(key_of(row), (Stored){.bytes = (const char *)&check,
                                   .size = sizeof check,
                                   .dependencies = DEPENDENCIES_NONE});
}
