#include "commands/regress/checks.h"

#include <string.h>

#include "load/builtin/builtin.h"
#include "load/version/checkout.h"

bool row_is_wanted(const Pairing *pairing, const Task *task, const Program *program) {
  return (pairing->problem == NULL || same_text(task->outline.name, pairing->problem)) &&
         (pairing->filter == NULL ||
          strstr(format("%s/%s", task->outline.name, program->name), pairing->filter) != NULL);
}

static void enter(Pairing *pairing, Side side, const Task *task, const Program *program) {
  if (program == NULL || !row_is_wanted(pairing, task, program)) {
    return;
  }
  const char *const name = format("%s/%s", task->outline.name, program->name);
  if (find_named(NAMED(pairing->rows), name) == NULL) {
    APPEND(pairing->rows, (GateRow){name, .peers = &pairing->rows});
  }
  GateRow *const row = find_named(NAMED(pairing->rows), name);
  row->tasks[side] = task;
  row->programs[side] = program;
}

static void enter_task(Pairing *pairing, Side side, const Task *task) {
  FOR_EVERY(part, task->parts) {
    enter(pairing, side, task, part);
  }
  FOR_EVERY(program, task->programs) {
    enter(pairing, side, task, program->reader.name == NULL ? program : NULL);
  }
  enter(pairing, side, task, task->usual);
}

// A solver picks its rungs by what the CPU has, and so picks others under valgrind.
static bool may_choose_uncountable(const Task *task, const Program *program) {
  return ANY(part, task->parts,
             program == task->usual && program_available(part) && !program_countable(part));
}

// A row that cannot be compared fails, unless it is known to be the same, or no version of it can
// run on this CPU.
static bool can_compare(GateRow *row) {
  const Program *const base = row->programs[BASE];
  const Program *const tree = row->programs[TREE];
  const Program *const idle = !program_available(tree) ? tree : base;
  if (is_meant_to_fail(tree->impl.expected) || is_meant_to_fail(base->impl.expected)) {
    row->skipped = "it is meant to fail";
  } else if (program_available(idle)) {
    return true;
  } else if (same_text(program_skipped(idle), CPU_LACKS_IT) && !program_available(base)) {
    row->skipped = CPU_LACKS_IT;
  } else if (program_skipped(idle) != NULL && row->unchanged) {
    row->skipped = program_skipped(idle);
  } else {
    row_fault(row, (Finding){CHECK_UNMEASURED,
                             .text = idle->build.error == NULL
                                         ? format("its code may have changed, but %s",
                                                  program_skipped(idle))
                                         : format("it does not build in the base%s: %s",
                                                  describe_lacking(idle->source.snapshot),
                                                  first_complaint(idle->build.error))});
  }
  return false;
}

static void plan(GateRow *row) {
  row->unchanged = row->programs[TREE]->build.footprint != 0 &&
                   row->programs[TREE]->build.footprint == row->programs[BASE]->build.footprint;
  if (!can_compare(row)) {
    row->unchanged = false; // nothing of it is run
    return;
  }
  row->length = UINT32_MAX;
  row->countable = true;
  for (Side side = BASE; side < SIDES; side++) {
    const Task *const task = row->tasks[side];
    const Program *const program = row->programs[side];
    row->length =
        SMALLER(row->length,
                program_checked_length(program->terminates ? task : row->tasks[TREE], program));
    row->countable = row->countable && program_countable(program);
    row->needs_timing |= !row->countable || may_choose_uncountable(task, program);
  }
  plan_inputs(row);
}

void plan_rows(Pairing *pairing) {
  pairing->rows = (GateRows){0};
  for (size_t side = SIDES; side-- > 0;) { // in the tree's order
    FOR_EACH(task, pairing->sides[side]) {
      enter_task(pairing, (Side)side, task);
    }
  }
  FOR_EACH(row, pairing->rows) {
    if (row->programs[BASE] != NULL && row->programs[TREE] != NULL) {
      plan(row);
    }
  }
}

uint32_t row_small_length(const GateRow *row) {
  enum { FRACTION = 8, CEILING = 2000 };
  const uint32_t length = SMALLER(row->length / FRACTION, CEILING);
  return LARGER(length, row->tasks[TREE]->length.statement.min);
}
