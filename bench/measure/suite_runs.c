// The results of a suite are taken in the order of its tests, and each decides which of the later
// ones are needed. Workers may screen ahead of that; a cell that proves needless is dropped. One
// that a neighbour may have slowed holds its suite up until the pool is idle.
#include "measure/suite_runs.h"

#include <math.h>

#include "measure/requirements.h"
#include "measure/score.h"
#include "process/pool.h"

// A program that is slow to start gets fewer small random tests, and not a late verdict.
static const double RANDOM_TESTS_MS = 3000;

// How long the answer of a program that is known to finish is awaited.
static const double AWAITED_MS = 60000;

uint32_t verdicts_among(Subjects results) {
  uint32_t seen = 0;
  FOR_EVERY(result, results) {
    if (!is_ignored(result->test->subtask)) {
      seen |= 1U << subject_verdict(result);
    }
  }
  return seen;
}

// Tests that are judged together: those of one subtask on which the same verdicts are permitted.
typedef struct Batch {
  const Subtask *subtask;
  uint32_t permitted;
  Subjects results;
  uint64_t ceiling; // the size that its further inputs must stay under
  bool contradicted;
} Batch;

typedef enum CellState { CELL_EMPTY, CELL_RUNNING, CELL_FILLED } CellState;

typedef struct Cell {
  const Case *test;
  Batch *batch;
  CellState state;
  Subject *subject;
} Cell;

// A suite on its way.
typedef struct Progress {
  SuiteRun *run;
  LIST_OF(Cell) cells;
  size_t taken; // the cells before this one are results, or were left out
  size_t running;
  double random_ms;
} Progress;

typedef LIST_OF(Progress) Progresses;

static Progress begin_suite(SuiteRun *run) {
  Progress progress = {.run = run};
  LIST_OF(Batch *) batches = {0};
  FOR_EVERY(test, run->tests) {
    Batch own = {.permitted = SOME_AC, .ceiling = UINT64_MAX};
    if (run->expected != NULL) {
      own.subtask = test->subtask;
      own.permitted = permitted_on(*run->expected, test->name);
    }
    size_t index = 0;
    while (index < batches.count && (batches.items[index]->subtask != own.subtask ||
                                     batches.items[index]->permitted != own.permitted)) {
      index++;
    }
    if (index == batches.count) {
      APPEND(batches, NEW(Batch, own));
    }
    APPEND(progress.cells, (Cell){.test = test, .batch = batches.items[index]});
  }
  return progress;
}

static bool may_be_slow(const Cell *cell) { return (cell->batch->permitted & SOME_TLE) != 0; }

static bool is_awaited(const SuiteRun *run, const Cell *cell) {
  return may_be_slow(cell) && program_finishes(run->program, cell->test->length);
}

// Whatever its size, because a score or a rule depends on it.
static bool is_needed(const SuiteRun *run, const Cell *cell) {
  if (run->expected == NULL) {
    return false;
  }
  const Batch *const batch = cell->batch;
  if (grades_each_test(batch->subtask)) {
    return true;
  }
  return !batch->contradicted &&
         ((batch->permitted & SOME_AC) == 0 ||
          ANY(rule, run->expected->rules,
              rule_covers(&rule, cell->test->name) && rule_is_open(&rule, run->results)));
}

static bool is_left_out(const Progress *progress, const Cell *cell) {
  const SuiteRun *const run = progress->run;
  if (run->results.count == 0 || (run->runs_every_test && !has_error(run->task->error))) {
    return false;
  }
  if (has_error(run->task->error) ||
      (cell->test->group == GROUP_RANDOM && progress->random_ms > RANDOM_TESTS_MS)) {
    return true;
  }
  const uint64_t ceiling = cell->batch->ceiling;
  const bool too_large = ceiling == 0 || (!is_awaited(run, cell) && ceiling < UINT64_MAX &&
                                          file_size(cell->test->path) >= ceiling);
  return too_large && !is_needed(run, cell);
}

static bool was_cut_short(const Subject *result) {
  const Verdict verdict = subject_verdict(result);
  return verdict == VERDICT_TLE || verdict == VERDICT_MLE || result->last.flooded ||
         result->last.stop != STOP_NONE;
}

// After a result that was cut short. Each run like it is costly, so where only a wrong answer is
// left to look for, that is sought on ever smaller inputs.
static uint64_t next_ceiling(const SuiteRun *run, const Cell *cell) {
  const Batch *const batch = cell->batch;
  const uint32_t required = run->expected != NULL ? run->expected->required : 0;
  if (batch->contradicted) {
    return 0;
  }
  if (required != 0 && (verdicts_among(run->results) & required) == 0) {
    return batch->ceiling;
  }
  if ((~batch->permitted & (SOME_WA | SOME_RE)) == 0) {
    return 0;
  }
  const uint64_t size = file_size(cell->test->path);
  return batch->ceiling == UINT64_MAX ? 2 * size + 1 : SMALLER(batch->ceiling, size / 4);
}

static void begin_cell(const SuiteRun *run, Cell *cell) {
  cell->subject = subject_on(run->task, run->program, cell->test, run->rules);
  if (is_awaited(run, cell)) {
    cell->subject->rules.stop_ms = fmax(run->rules.stop_ms, AWAITED_MS);
  }
  cell->subject->confirms_stop = !may_be_slow(cell);
}

static void take_result(Progress *progress, const Cell *cell) {
  SuiteRun *const run = progress->run;
  Subject *const result = cell->subject;
  Batch *const batch = cell->batch;
  APPEND(run->results, result);
  APPEND(batch->results, result);
  result->question = until_verdict;
  result->peers = &batch->results;
  progress->taken++;
  progress->random_ms += cell->test->group == GROUP_RANDOM ? result->last.wall_ms : 0;
  if (is_awaited(run, cell)) {
    if (result->record.status == STATUS_STOPPED && !result->record.out_of_memory) {
      result->record =
          (Record){.status = STATUS_CRASHED,
                   .detail = format("on %s: %s", cell->test->name, result->last.complaint)};
      progress->taken = progress->cells.count;
    }
    return;
  }
  if (subject_verdict(result) == VERDICT_TLE && result->sharers == 0 && !result->is_remembered) {
    sample(batch->results, (Plan){0});
  }
  if (was_cut_short(result)) {
    batch->contradicted |= !is_permitted(batch->permitted, subject_verdict(result));
    batch->ceiling = next_ceiling(run, cell);
  }
}

// Takes the results that are ready. Gives the cell that it waits for, or NULL at the end.
static Cell *advance(Progress *progress) {
  while (progress->taken < progress->cells.count) {
    Cell *const cell = &progress->cells.items[progress->taken];
    if (is_left_out(progress, cell)) {
      progress->taken++;
    } else if (cell->state == CELL_FILLED && !is_in_doubt(cell->subject)) {
      take_result(progress, cell);
    } else {
      return cell;
    }
  }
  return NULL;
}

// Where a program may be slow, a run ahead would often be both long and needless.
static Cell *next_to_screen(Progress *progress) {
  Cell *const awaited = advance(progress);
  if (awaited == NULL || awaited->state == CELL_FILLED ||
      progress->run->rules.screening == MEASURE_ALONE) {
    return NULL;
  }
  if (awaited->state == CELL_EMPTY) {
    return awaited;
  }
  for (Cell *cell = awaited; cell < progress->cells.items + progress->cells.count; cell++) {
    if (cell->state == CELL_EMPTY && (!may_be_slow(cell) || progress->run->runs_every_test) &&
        !is_left_out(progress, cell)) {
      return cell;
    }
  }
  return NULL;
}

static void show_progress(Progresses all) {
  progress_step(SUM(size_t, each, all, each.taken), SUM(size_t, each, all, each.cells.count));
}

// A worker takes cells for as long as there are any, each from the suite with the fewest running.
static void screen_cells(void *context, size_t worker) {
  (void)worker;
  const Progresses all = *(const Progresses *)context;
  for (;;) {
    Progress *chosen = NULL;
    Cell *cell = NULL;
    FOR_EACH(progress, all) {
      Cell *const next =
          chosen == NULL || progress->running < chosen->running ? next_to_screen(progress) : NULL;
      if (next != NULL) {
        chosen = progress;
        cell = next;
      }
    }
    if (chosen == NULL) {
      return;
    }
    begin_cell(chosen->run, cell);
    cell->state = CELL_RUNNING;
    chosen->running++;
    screen(cell->subject);
    chosen->running--;
    cell->state = CELL_FILLED;
    show_progress(all);
  }
}

static void screen_all(Progresses all) {
  size_t cells = 0;
  uint64_t memory_kib = 0;
  FOR_EACH(progress, all) {
    const SuiteRun *const run = progress->run;
    if (run->rules.screening != MEASURE_ALONE) {
      cells += progress->cells.count - progress->taken;
      memory_kib = LARGER(memory_kib, run->rules.limits.memory_kib + MEMORY_OVERRUN_KIB);
    }
  }
  pool_run((Jobs){.job = screen_cells,
                  .context = &all,
                  .count = SMALLER(cells, pool_size()),
                  .memory_kib = memory_kib});
}

// False if the suite has ended.
static bool measure_next_alone(Progress *progress) {
  Cell *const cell = advance(progress);
  if (cell == NULL) {
    return false;
  }
  if (cell->state == CELL_EMPTY) {
    begin_cell(progress->run, cell);
  }
  cell->state = CELL_FILLED;
  sampled(cell->subject);
  take_result(progress, cell);
  return true;
}

// A run that is meant to be stopped is the longest, so it should not be the last to start.
static bool must_be_slow(const SuiteRun *run) {
  return run->expected != NULL && (run->expected->required & SOME_TLE) != 0;
}

void run_suites(SuiteRuns runs) {
  Progresses all = {0};
  FOR_EACH(run, runs) {
    APPEND(all, begin_suite(run));
  }
  SORT_BY(progress, all, !must_be_slow(progress.run));
  for (bool going = true; going;) {
    screen_all(all);
    going = false;
    FOR_EACH(progress, all) {
      going |= measure_next_alone(progress);
    }
    show_progress(all);
  }
  FOR_EACH(run, runs) {
    sample(run->results, (Plan){0});
  }
}

Subjects run_suite(const Task *task, const Program *program, Cases tests, Rules rules,
                   const Expectation *expected) {
  SuiteRun run = {
      .task = task, .program = program, .tests = tests, .rules = rules, .expected = expected};
  run_suites((SuiteRuns){.items = &run, .count = 1});
  return run.results;
}
