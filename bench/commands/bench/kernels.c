// A user's kernels: each on every input at full size, and on one shape as N grows.
#include <math.h>

#include "commands/bench/measurement.h"
#include "load/language/submission.h"
#include "measure/crossings.h"
#include "measure/time_limit.h"
#include "measure/workload.h"
#include "model/probe.h"

static const Allowance ON_A_CURVE = {.least = 1, .ms = 900, .most = 12};
static const Allowance AT_FULL_SIZE = {.least = INTERVAL_SAMPLES, .ms = 900, .most = 24};

enum { LEAST_LENGTH = 10 };

static size_t samples_at_full_size(const Cell *cell) {
  const Measurement *const measurement = cell->context;
  const size_t wanted = LARGER(until_verdict(cell), as_allowed(cell));
  return measurement->quick ? SMALLER(wanted, QUICK_ROUNDS) : wanted;
}

static Cell *add_row(Study *study, const Task *task, const Program *kernel, Key key) {
  const bool is_full = key.length == 0 || key.length == task->outline.length;
  key.impl = kernel->impl.name;
  Cell *const cell =
      &add_measurement(study, task, kernel, key, is_full ? AT_FULL_SIZE : ON_A_CURVE)->cell;
  cell->seeds = 0; // the runner rotates them
  if (is_full) {
    cell->question = samples_at_full_size;
    cell->peers = NEW(Cells, {0});
    APPEND(*(Cells *)cell->peers, cell);
  }
  return cell;
}

// It keeps the record of a run that was stopped or failed, and is not sampled.
static void add_ended_row(Study *study, const Cell *ended, Key key) {
  Cell *const cell = add_row(study, ended->task, ended->program, key);
  cell->test = ended->test;
  cell->record = ended->record;
}

// A row for each on the key's input. Gives those whose first call there gave its answer.
static Programs plan_input(Study *study, const Task *task, Programs kernels, Key key) {
  Cells running = {0};
  study->batch++;
  FOR_EVERY(kernel, kernels) {
    const Case *const call = workload_for(task, kernel, key.shape, key.length, 1, 1);
    Cell *const first = sampled(cell_on(task, kernel, call, judge_rules(task->outline.limits, 1)));
    if (record_is_timed(&first->record)) {
      APPEND(running, first);
    } else {
      add_ended_row(study, first, key);
    }
  }
  FOR_EVERY(first, running) {
    add_row(study, task, first->program, key)->test = workload_among(first, running);
  }
  return MAP(Programs, first, running, first->program);
}

// 10, 30, 100, 300 and so on.
static uint64_t next_length(uint64_t length) {
  return length % 3 == 0 ? length / 3 * 10 : length * 3;
}

// One that is stopped at some N is dropped from there on.
static void plan_curves(Study *study, const Task *task, const Outline *outline, Programs kernels) {
  static const double NEAR_FULL_SIZE = 1.5;
  Key key = outline_key(outline, KIND_KERNEL, NULL, NULL);
  const uint32_t full = key.length;
  for (uint64_t length = LEAST_LENGTH; NEAR_FULL_SIZE * (double)length < full;
       length = next_length(length)) {
    key.length = (uint32_t)length;
    if (length >= task->length.accepted.min && !has_error(task->error)) {
      progress_stage(format("making the inputs of N = %s", show_count(length)));
      kernels = plan_input(study, task, kernels, key);
    }
  }
}

// One that does not run, or is wrong, gets just the row that says so. Gives the others.
static Programs plan_unsound(Study *study, const Task *task, const Outline *outline,
                             SuiteResults suites) {
  const Key key = outline_key(outline, KIND_KERNEL, NULL, NULL);
  Programs sound = {0};
  FOR_EACH(suite, suites) {
    const Program *const kernel = suite->program;
    if (suite->decisive == NULL) {
      add_row(study, task, kernel, key)->record.detail = why_not_run(kernel);
    } else if (record_failed(&suite->decisive->record)) {
      Key failed = key_on(outline, key, suite->decisive->test->name);
      failed.length = suite->decisive->test->length;
      add_ended_row(study, suite->decisive, failed);
    } else {
      APPEND(sound, kernel);
    }
  }
  return sound;
}

// Only a shape can give a curve.
static void prefer_a_shape(Outline *outline, const Task *task) {
  if (task->outline.shapes.count > 0 && find_test(task, outline->timing_shape) != NULL) {
    outline->timing_shape = task->outline.shapes.items->name;
  }
}

void plan_kernels(Study *study, Task *task) {
  Outline *const outline = find_named(NAMED(study->results->outlines), task->outline.name);
  const Programs wanted =
      FILTER(Programs, kernel, task->programs, study_wants(study, program_key(outline, kernel)));
  const SuiteResults suites =
      run_all_suites(task, (SuiteRequest){.programs = wanted, .tests_for = kernel_tests});
  if (has_error(task->error)) {
    return;
  }
  *outline = choose_inputs(task, suites);
  prefer_a_shape(outline, task);
  FOR_EACH(suite, suites) {
    note_agreement(outline, suite);
  }
  study->block++;
  const Programs kernels = plan_unsound(study, task, outline, suites);
  const Key key = outline_key(outline, KIND_KERNEL, NULL, NULL);
  FOR_EACH(input, outline->shapes) {
    if (!study->results->quick || same_text(input->name, key.shape)) {
      plan_input(study, task, kernels, key_on(outline, key, input->name));
    }
  }
  if (key.length > 0 && !study->results->quick) {
    plan_curves(study, task, outline, kernels);
    outline->caches = cache_marks(task, task_case(task, key.shape, key.length, FIRST_SEED));
  }
}

// Those that have no time come first. Then, the shorter its curve and the longer its last time.
static double place_on_ladder(View view, const char *kernel) {
  const Rows rows = rows_by_length(view, KIND_KERNEL, kernel);
  const Row *const last = rows.count > 0 ? rows.items[rows.count - 1] : NULL;
  return last != NULL ? last->key.length + 1 / (1 + median(last->record.ms)) : 0;
}

void finish_kernels(const Study *study, Task *task) {
  Outline *const outline = find_named(NAMED(study->results->outlines), task->outline.name);
  const View view = {study->results, outline};
  outline->impls = MAP(Entries, impl, outline->impls, impl);
  SORT_BY(impl, outline->impls, place_on_ladder(view, impl.name));

  Cases work = {0};
  FOR_EVERY(measurement, study->measurements) {
    if (measurement->cell.task == task && measurement->cell.test != NULL) {
      APPEND(work, measurement->cell.test);
    }
  }
  APPEND_ALL(outline->notes, words_joined(stand_in_notes(task), describe_short_rotations(work)));

  FOR_EVERY(kernel, task->programs) {
    if (!study->results->quick && longest_explained(view, kernel->impl.name) != NULL) {
      APPEND(task->parts, rebuilt_with_lines(task, kernel));
    }
  }
}
