// Whole programs past the statement's size: the comparisons that ask for it, the default at ten
// times, and the largest input that each implementation fits in the limits.
#include <math.h>

#include "study/measurement.h"

enum { GROWTH_FACTOR = 10, FIRST_STEP = 10, CAPACITY_RUNS = 3 };

static bool is_wanted(const Study *study, const Task *task, const Program *program, Key key) {
  return program != NULL && key.length > 0 && key.length <= program_longest(task, program) &&
         study_wants(study, key);
}

static void plan_at_length(Study *study, const Task *task, Key key) {
  const Program *const program =
      key.kind == KIND_PROGRAM ? task_program(task, key.impl, key.reader) : NULL;
  if (is_wanted(study, task, program, key) &&
      !ANY(known, study->measurements, same_key(known->row.key, key))) {
    add_measurement(study, task, program, key, QUOTED);
  }
}

// Ten round lengths to a decade, each about a quarter more than the last.
static uint32_t length_at(uint32_t step) {
  static const double leading[] = {1, 1.25, 1.6, 2, 2.5, 3.2, 4, 5, 6.3, 8};
  const uint32_t decade = step / 10;
  return (uint32_t)fmin(round(leading[step % 10] * pow(10, decade)), UINT32_MAX);
}

// The measurement's context is the records of all the lengths, rising. Each round halves the
// lengths that are untried between the last that fits and the first that fails. Those two must then
// hold their verdicts, or give way to their neighbours.
static size_t until_capacity(const Subject *subject) {
  const Measurement *const measurement = subject->context;
  const Records *const records = measurement->context;
  const Capacity capacity = capacity_of(*records, subject->rules.limits);
  Records untried = {0};
  bool between = capacity.fitting == NULL;
  FOR_EVERY(record, *records) {
    between = record == capacity.fitting || (between && record != capacity.failing);
    if (between && record_rank(record) == 0) {
      APPEND(untried, record);
    }
  }
  if (&subject->record == capacity.fitting || &subject->record == capacity.failing) {
    Subject alone = *subject;
    alone.peers = &(Subjects){(Subject *[]){&alone}, 1};
    const size_t needed = until_verdict(&alone);
    return SMALLER(needed, CAPACITY_RUNS);
  }
  return untried.count > 0 && untried.items[untried.count / 2] == &subject->record;
}

void plan_capacity(Study *study, const Task *task, const Program *program, const char *shape) {
  Records *const records = NEW(Records, {0});
  Key key = {KIND_CAPACITY, task->outline.name, program->impl.name, program->reader.name,
             .shape = shape};
  for (uint32_t step = FIRST_STEP; (key.length = length_at(step)) < UINT32_MAX; step++) {
    if (shape == NULL || !program_available(program) || !is_wanted(study, task, program, key)) {
      return;
    }
    Measurement *const measurement = add_measurement(study, task, program, key, (Allowance){0});
    measurement->context = records;
    measurement->subject.seeds = 1;
    measurement->subject.question = until_capacity;
    APPEND(*records, &measurement->subject.record);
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
