// Whole programs past the statement's size: the comparisons that ask for it, the default at ten
// times, and the largest input that each implementation fits in the limits.
#include <math.h>

#include "study/measurement.h"

enum { GROWTH_FACTOR = 10, STEPS_A_DECADE = 10, FIRST_STEP = 10, CAPACITY_RUNS = 2 };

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
  const uint32_t decade = step / STEPS_A_DECADE;
  return (uint32_t)fmin(round(leading[step % STEPS_A_DECADE] * pow(10, decade)), UINT32_MAX);
}

// How many steps past `fitting` a limit should lie. A run over a limit costs the most, so costs are
// taken to grow as N squared until two times, both well above the smallest, show a lower power.
static size_t steps_to_limit(Records records, const Record *fitting, Limits limits) {
  static const double CLEAR_GROWTH = 3;
  const double ms = median(fitting->ms);
  const double least_ms = FOLD(double, least, ms, each, records,
                               record_is_timed(each) ? fmin(least, median(each->ms)) : least);
  double power = 2;
  size_t place = 0;
  while (records.items[place] != fitting) {
    place++;
  }
  for (size_t i = 0; i < place; i++) {
    const Record *const earlier = records.items[i];
    if (record_is_timed(earlier) && median(earlier->ms) > CLEAR_GROWTH * least_ms &&
        ms > CLEAR_GROWTH * median(earlier->ms)) {
      power = STEPS_A_DECADE * log10(ms / median(earlier->ms)) / (double)(place - i);
    }
  }
  const double room =
      fmin(limits.cpu_ms / ms, (double)limits.memory_kib / quantile(fitting->peak_kib, 1));
  return (size_t)fmax(STEPS_A_DECADE * log10(room) / fmin(fmax(power, 1), 2), 1);
}

// The measurement's context is the records of all the lengths, rising. Each round tries one between
// the last that fits and the first that fails: where the limit should lie or, if that is past the
// one that fails, in the middle. A stall can make a run slow, but nothing makes one fast, so only
// the one that fails must show it again.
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
  if (&subject->record == capacity.failing) {
    Subject alone = *subject;
    alone.peers = &(Subjects){(Subject *[]){&alone}, 1};
    const size_t needed = until_verdict(&alone);
    return SMALLER(needed, CAPACITY_RUNS);
  }
  const size_t steps = capacity.fitting != NULL
                           ? steps_to_limit(*records, capacity.fitting, subject->rules.limits)
                           : 1;
  const size_t next = steps > untried.count && capacity.failing != NULL
                          ? untried.count / 2
                          : SMALLER(steps, untried.count) - 1;
  return untried.count > 0 && untried.items[next] == &subject->record;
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
