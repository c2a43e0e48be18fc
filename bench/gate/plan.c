#include "gate/checks.h"

#include <string.h>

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

static const char *reason_to_skip(const Program *program, Side side) {
  if (is_meant_to_fail(program->impl.expected)) {
    return "it is meant to fail";
  }
  return program_available(program)         ? NULL
         : program_skipped(program) != NULL ? program_skipped(program)
         : side == BASE                     ? "it does not build in the base"
                                            : "it does not build";
}

// Every shape, with the timing shape first; and of the given tests, the largest few.
static Words measured_inputs(const Task *task) {
  enum { MEASURED_TESTS = 5 };
  const char *const first = task->outline.timing_shape;
  const Words shapes =
      MAP_IF(Words, shape, task->outline.shapes, !same_text(shape.name, first), shape.name);
  Cases tests = FILTER(Cases, test, task->tests, test->group == GROUP_GIVEN);
  SORT_BY(test, tests, -(double)file_size(test->path));
  tests.count = SMALLER(tests.count, MEASURED_TESTS);
  return words_joined(words_joined(WORDS(first), shapes), MAP(Words, test, tests, test->name));
}

static void plan(GateRow *row) {
  row->length = UINT32_MAX;
  row->countable = true;
  for (Side side = BASE; side < SIDES; side++) {
    const Task *const task = row->tasks[side];
    const Program *const program = row->programs[side];
    row->skipped = reason_to_skip(program, side);
    if (row->skipped != NULL) {
      return;
    }
    row->length =
        SMALLER(row->length,
                program_checked_length(program->terminates ? task : row->tasks[TREE], program));
    row->countable = row->countable && program_countable(program);
    row->needs_timing |= !row->countable || may_choose_uncountable(task, program);
  }
  row->unchanged = row->programs[TREE]->footprint != 0 &&
                   row->programs[TREE]->footprint == row->programs[BASE]->footprint;
  FOR_EVERY(input, measured_inputs(row->tasks[TREE])) {
    APPEND(row->shapes, (Figures){.shape = input});
  }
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
