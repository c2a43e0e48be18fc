#include "gate/match.h"

#include <string.h>

#include "gate/footprint.h"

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

static void plan(Duel *duel) {
  uint64_t footprints[SIDES];
  duel->length = UINT32_MAX;
  duel->countable = true;
  for (Side side = BASE; side < SIDES; side++) {
    const Task *const task = duel->tasks[side];
    const Program *const program = duel->programs[side];
    if (!program_available(program)) {
      duel->skipped = "this CPU cannot run it";
      return;
    }
    duel->length = SMALLER(duel->length, program_checked_length(task, program));
    duel->countable = duel->countable && program_countable(program);
    duel->eludes_valgrind |= !duel->countable || may_choose_uncountable(task, program);
    footprints[side] = footprint(task, program);
  }
  duel->unchanged = footprints[TREE] != 0 && footprints[TREE] == footprints[BASE];
  const char *const first = duel->tasks[TREE]->outline.timing_shape;
  const Entries inputs = task_inputs(duel->tasks[TREE]);
  APPEND(duel->shapes, (Figures){.shape = first});
  FOR_EACH(input, inputs) {
    if (!same_text(input->name, first)) {
      APPEND(duel->shapes, (Figures){.shape = input->name});
    }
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
