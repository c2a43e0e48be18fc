#include "gate/match.h"

// The one that the study times, and the last of the others: kits end with their most awkward.
static Words two_shapes(const Task *task) {
  const Entries inputs = task_inputs(task);
  for (size_t i = inputs.count; i-- > 0;) {
    if (!same_text(inputs.items[i].name, task->outline.timing_shape)) {
      return WORDS(task->outline.timing_shape, inputs.items[i].name);
    }
  }
  return WORDS(task->outline.timing_shape);
}

static void enter(Match *match, Side side, const Task *task) {
  const Programs entrants = task->parts.count > 0 ? task->parts : task->programs;
  FOR_EVERY(program, entrants) {
    const char *const name = format("%s/%s", task->outline.name, program->name);
    if (find_named(NAMED(match->duels), name) == NULL) {
      APPEND(match->duels, (Duel){name, .peers = &match->duels});
    }
    Duel *const duel = find_named(NAMED(match->duels), name);
    duel->tasks[side] = task;
    duel->programs[side] = program;
  }
}

static void plan(Duel *duel) {
  duel->length = UINT32_MAX;
  duel->countable = true;
  for (Side side = BASE; side < SIDES; side++) {
    const Program *const program = duel->programs[side];
    if (!program_available(program)) {
      duel->skipped = "this CPU cannot run it";
      return;
    }
    duel->length = SMALLER(duel->length, program_checked_length(duel->tasks[side], program));
    duel->countable = duel->countable && program_countable(program);
  }
  const Words shapes = two_shapes(duel->tasks[TREE]);
  FOR_EVERY(shape, shapes) {
    APPEND(duel->shapes, (Figures){.shape = shape});
  }
}

void match_plan(Match *match, const char *problem) {
  match->duels = (Duels){0};
  for (size_t side = SIDES; side-- > 0;) { // in the tree's order
    FOR_EACH(task, match->builds[side]->tasks) {
      if (problem == NULL || same_text(task->outline.name, problem)) {
        enter(match, (Side)side, task);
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
