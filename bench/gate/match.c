#include "gate/match.h"

#include <string.h>

#include "version/footprint.h"

static void enter(Match *match, Side side, const Task *task, const Program *program) {
  const char *const name = format("%s/%s", task->outline.name, program->name);
  if (match->filter != NULL && strstr(name, match->filter) == NULL) {
    return;
  }
  if (find_named(NAMED(match->duels), name) == NULL) {
    APPEND(match->duels, (Duel){name, .peers = &match->duels});
  }
  Duel *const duel = find_named(NAMED(match->duels), name);
  duel->tasks[side] = task;
  duel->programs[side] = program;
}

static void enter_task(Match *match, Side side, const Task *task) {
  const Programs entrants = task->parts.count > 0 ? task->parts : task->programs;
  FOR_EVERY(program, entrants) {
    enter(match, side, task, program);
  }
  if (task->parts.count > 0) {
    enter(match, side, task, task->usual);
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

static void plan(Duel *duel) {
  uint64_t footprints[SIDES];
  duel->length = UINT32_MAX;
  duel->countable = true;
  for (Side side = BASE; side < SIDES; side++) {
    const Task *const task = duel->tasks[side];
    const Program *const program = duel->programs[side];
    duel->skipped = reason_to_skip(program, side);
    if (duel->skipped != NULL) {
      return;
    }
    duel->length = SMALLER(
        duel->length, program_checked_length(program->ours ? task : duel->tasks[TREE], program));
    duel->countable = duel->countable && program_countable(program);
    duel->eludes_valgrind |= !duel->countable || may_choose_uncountable(task, program);
    footprints[side] = footprint(task, program);
  }
  duel->unchanged = footprints[TREE] != 0 && footprints[TREE] == footprints[BASE];
  const Words inputs = measured_inputs(duel->tasks[TREE]);
  FOR_EVERY(input, inputs) {
    APPEND(duel->shapes, (Figures){.shape = input});
  }
}

void match_plan(Match *match, const char *problem) {
  match->duels = (Duels){0};
  for (size_t side = SIDES; side-- > 0;) { // in the tree's order
    FOR_EACH(task, match->builds[side]->tasks) {
      if (problem == NULL || same_text(task->outline.name, problem)) {
        enter_task(match, (Side)side, task);
      }
    }
  }
  FOR_EACH(duel, match->duels) {
    if (duel->programs[BASE] != NULL && duel->programs[TREE] != NULL) {
      plan(duel);
    }
  }
}

uint32_t duel_small_length(const Duel *duel) {
  enum { FRACTION = 8, CEILING = 2000 };
  const uint32_t length = SMALLER(duel->length / FRACTION, CEILING);
  return LARGER(length, duel->tasks[TREE]->length.statement.min);
}
