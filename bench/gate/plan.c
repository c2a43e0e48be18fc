#include "gate/checks.h"

#include <string.h>

#include "version/footprint.h"

static void enter(Pairing *pairing, Side side, const Task *task, const Program *program) {
  const char *const name = format("%s/%s", task->outline.name, program->name);
  if (pairing->filter != NULL && strstr(name, pairing->filter) == NULL) {
    return;
  }
  if (find_named(NAMED(pairing->rows), name) == NULL) {
    APPEND(pairing->rows, (GateRow){name, .peers = &pairing->rows});
  }
  GateRow *const row = find_named(NAMED(pairing->rows), name);
  row->tasks[side] = task;
  row->programs[side] = program;
}

static void enter_task(Pairing *pairing, Side side, const Task *task) {
  const Programs entrants = task->parts.count > 0 ? task->parts : task->programs;
  FOR_EVERY(program, entrants) {
    enter(pairing, side, task, program);
  }
  if (task->parts.count > 0) {
    enter(pairing, side, task, task->usual);
  }
}

// A solver picks its rungs by what the CPU has, and so picks others under valgrind.
static bool may_choose_uncountable(const Task *task, const Program *program) {
  bool may = false;
  FOR_EVERY(part, task->parts) {
    may = may || (program == task->usual && program_available(part) && !program_countable(part));
  }
  return may;
}

static const char *reason_to_skip(const Program *program, Side side) {
  if (is_meant_to_fail(program->impl.expected)) {
    return "it is meant to fail";
  }
  return program_available(program)  ? NULL
         : program->ours             ? "this CPU cannot run it"
         : program->impl.unavailable ? program->impl.needs
         : side == BASE              ? "it does not build in the base"
                                     : "it does not build";
}

typedef struct Bulk {
  const char *name;
  uint64_t bytes;
} Bulk;

static int bulkiest_first(const void *left, const void *right) {
  return ORDER_OF(((const Bulk *)right)->bytes, ((const Bulk *)left)->bytes);
}

// Every shape, with the timing shape first; and of a package's tests, the largest few.
static Words measured_inputs(const Task *task) {
  enum { MEASURED_TESTS = 5 };
  const Entries inputs = task_inputs(task);
  Words names = task->outline.shapes.count > 0 ? WORDS(task->outline.timing_shape) : (Words){0};
  LIST_OF(Bulk) tests = {0};
  FOR_EACH(input, inputs) {
    if (input->is_test) {
      APPEND(tests, (Bulk){input->name, file_size(task_case(task, input->name, 0, 0)->path)});
    } else if (!words_contain(names, input->name)) {
      APPEND(names, input->name);
    }
  }
  SORT(tests, bulkiest_first);
  for (size_t i = 0; i < SMALLER(tests.count, MEASURED_TESTS); i++) {
    APPEND(names, tests.items[i].name);
  }
  return names;
}

static void plan(GateRow *row) {
  uint64_t footprints[SIDES];
  row->length = UINT32_MAX;
  row->countable = true;
  for (Side side = BASE; side < SIDES; side++) {
    const Task *const task = row->tasks[side];
    const Program *const program = row->programs[side];
    row->skipped = reason_to_skip(program, side);
    if (row->skipped != NULL) {
      return;
    }
    row->length = SMALLER(row->length,
                          program_checked_length(program->ours ? task : row->tasks[TREE], program));
    row->countable = row->countable && program_countable(program);
    row->needs_timing |= !row->countable || may_choose_uncountable(task, program);
    footprints[side] = footprint(task, program);
  }
  row->unchanged = footprints[TREE] != 0 && footprints[TREE] == footprints[BASE];
  const Words inputs = measured_inputs(row->tasks[TREE]);
  FOR_EVERY(input, inputs) {
    APPEND(row->shapes, (Figures){.shape = input});
  }
}

void plan_rows(Pairing *pairing, const char *problem) {
  pairing->rows = (GateRows){0};
  for (size_t side = SIDES; side-- > 0;) { // in the tree's order
    FOR_EACH(task, pairing->builds[side]->tasks) {
      if (problem == NULL || same_text(task->outline.name, problem)) {
        enter_task(pairing, (Side)side, task);
      }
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
