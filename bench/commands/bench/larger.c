// Whole programs past the statement's size: the comparisons that ask for it, the default at ten
// times, and the largest input that each implementation fits in the limits.
#include "commands/bench/measurement.h"
#include "measure/capacity.h"

enum { GROWTH_FACTOR = 10, CAPACITY_RUNS = 2 };

static bool is_wanted(const Study *study, const Task *task, const Program *program, Key key) {
  return program != NULL && key.length > 0 && key.length <= program_longest(task, program) &&
         study_wants(study, key);
}

static void plan_at_length(Study *study, const Task *task, Key key) {
  const Program *const program =
      key.kind == KIND_PROGRAM ? task_program(task, key.impl, key.reader) : NULL;
  if (is_wanted(study, task, program, key) && find_measurement(study, key) == NULL) {
    // No CPU learns the branches of so long an input, and each is costly to make.
    add_measurement(study, task, program, key, QUOTED)->cell.seeds = 1;
  }
}

// The measurement's context is the records of all the lengths, rising. A stall can make a run slow,
// but nothing makes one fast, so only the one that fails must show it again: once the search has
// ended there, and unless the shorter runs agree with it.
static size_t until_capacity(const Cell *cell) {
  const Measurement *const measurement = cell->context;
  const Records *const records = measurement->context;
  const Limits limits = cell->rules.limits;
  const Record *const next = next_for_capacity(*records, limits);
  if (next == NULL && &cell->record == capacity_of(*records, limits).failing &&
      !failure_was_expected(*records, limits)) {
    Cell alone = *cell;
    alone.peers = &(Cells){.items = (Cell *[]){&alone}, .count = 1};
    const size_t needed = until_verdict(&alone);
    return SMALLER(needed, CAPACITY_RUNS);
  }
  return &cell->record == next;
}

void plan_capacity(Study *study, const Task *task, const Program *program, const char *shape) {
  Records *const records = NEW(Records, {0});
  Key key = {.kind = KIND_CAPACITY,
             .problem = task->outline.name,
             .impl = program->impl.name,
             .reader = program->reader.name,
             .shape = shape};
  while ((key.length = capacity_length(records->count)) < UINT32_MAX) {
    if (shape == NULL || !program_available(program) || !is_wanted(study, task, program, key)) {
      return;
    }
    Measurement *const measurement = add_measurement(study, task, program, key, (Allowance){0});
    measurement->context = records;
    measurement->cell.seeds = 1;
    measurement->cell.question = until_capacity;
    APPEND(*records, &measurement->cell.record);
  }
}

void plan_larger_inputs(Study *study, const Task *task) {
  const Outline *const outline = &task->outline;
  FOR_EACH(comparison, outline->comparisons) {
    plan_at_length(study, task, contender_key(outline, comparison, comparison->baseline));
    Key challenger = contender_key(outline, comparison, comparison->challenger);
    plan_at_length(study, task, challenger);
    challenger.reader = challenger.reader != NULL ? task->default_reader : NULL; // for lesser CPUs
    plan_at_length(study, task, challenger);
  }
  Key tenfold = outline_key(outline, KIND_PROGRAM, outline->default_impl, task->default_reader);
  tenfold.length *= GROWTH_FACTOR;
  plan_at_length(study, task, tenfold);
}
