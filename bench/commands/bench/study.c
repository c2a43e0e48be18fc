#include <time.h>

#include "commands/bench/measurement.h"

static bool wants_any_program(const Study *study, const Task *task) {
  FOR_EVERY(program, task->programs) {
    if (program_available(program) && study_wants(study, program_key(&task->outline, program))) {
      return true;
    }
  }
  return false;
}

Results study_begin(Tasks *tasks, bool quick, const char *filter, Error *error) {
  char date[sizeof "2000-01-01T00:00:00Z"];
  strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&(time_t){time(NULL)}));
  const Task *const first = tasks->items;
  Results results = {.date = format("%s", date),
                     .quick = quick,
                     .filter = filter,
                     .readers = first->readers,
                     .default_reader = first->default_reader};
  Tasks wanted = {0};
  FOR_EACH(task, *tasks) {
    if (wants_any_program(&(Study){.results = &results}, task)) {
      APPEND(wanted, *task);
      APPEND(results.outlines, task->outline);
    }
  }
  if (wanted.count == 0 && filter != NULL) {
    set_error(error,
              "--filter '%s' occurs in no PROBLEM/SOLUTION that builds and runs here; see "
              "'headroom list'",
              filter);
  } else if (wanted.count == 0) {
    set_error(error, "no solution of %s builds and runs here; 'headroom verify' says why",
              first->outline.name);
  }
  record_facts(&results, wanted, error);
  *tasks = wanted;
  return results;
}

// More runs may overturn what the first showed.
static void check_agreement(const Study *study, const Measurement *measurement) {
  const Key key = measurement->row.key;
  const Cell *const cell = &measurement->cell;
  const bool is_judged = cell->program != NULL && key.kind == judged_kind(&cell->task->outline);
  if (is_judged && cell->test != NULL && contradicts(cell)) {
    const Outline *const outline = find_named(NAMED(study->results->outlines), key.problem);
    Entry *const impl = find_named(NAMED(outline->impls), key.impl);
    if (impl->as_expected == AGREEMENT_YES) {
      impl->as_expected = AGREEMENT_NO;
    }
  }
}

// A measurement that was never needed leaves no row, and a wrong answer leaves no wall time.
static void collect_rows(const Study *study) {
  FOR_EVERY(measurement, study->measurements) {
    check_stopped(measurement);
    check_agreement(study, measurement);
    measurement->row.record = measurement->cell.record;
    const Cell *const checked =
        measurement->row.key.kind == KIND_WALL ? measurement->context : &measurement->cell;
    if (record_rank(&measurement->row.record) > 0 &&
        (checked == &measurement->cell || record_is_timed(&checked->record))) {
      APPEND(study->results->rows, &measurement->row);
    }
  }
}

// This leaves room for what follows, so that a disk that has filled costs no measurement.
static void discard_cases(Tasks tasks) {
  FOR_EACH(task, tasks) {
    task_discard_cases(task);
  }
}

// While the parts make theirs, and so at little cost. The sampler would make them with a CPU idle.
static void make_first_inputs(Cells cells) {
  FOR_EVERY(cell, cells) {
    const Measurement *const measurement = cell->context;
    const bool is_sure_to_run = cell->record.status == STATUS_OK && cell->question(cell) > 0;
    const uint32_t seeds = measurement->allowance.least >= CHIEF.least && !measurement->quick
                               ? cell->seeds
                               : SMALLER(cell->seeds, 1);
    for (uint32_t i = 0; is_sure_to_run && i < seeds; i++) {
      task_case(cell->task, cell->input, cell->length, FIRST_SEED + i);
    }
  }
}

static void plan_task(Study *study, Task *task) {
  if (task->outline.of_kernels) {
    plan_kernels(study, task);
    return;
  }
  plan_programs(study, task);
  if (!has_error(task->error)) {
    plan_wall_times(study, task);
  }
}

SuiteResults study_run(Results *results, Tasks tasks) {
  Study study = {.results = results};
  FOR_EACH(task, tasks) {
    plan_task(&study, task);
    if (has_error(task->error)) {
      return (SuiteResults){0};
    }
  }
  plan_parts(&study, tasks);
  const Cells cells = MAP(Cells, measurement, study.measurements, &measurement->cell);
  make_first_inputs(cells);
  await_parts();
  progress_stage("timing everything, in rounds");
  sample(cells, (Plan){.rounds = results->quick ? QUICK_ROUNDS : ROUNDS, .shows_progress = true});
  stop_parts();
  FOR_EACH(task, tasks) {
    Outline *const outline = find_named(NAMED(results->outlines), task->outline.name);
    check_margins(&study, task, outline);
    outline->safe_limits = study_safe_limits(&study, task);
  }
  discard_cases(tasks);
  collect_rows(&study);
  FOR_EACH(task, tasks) {
    if (task->outline.of_kernels) {
      finish_kernels(&study, task);
    }
  }
  if (!results->quick) {
    find_reasons(&study, tasks);
  }
  discard_cases(tasks);
  progress_clear();
  return study.complete_suites;
}
