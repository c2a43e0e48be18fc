#include "measure/sampler.h"

#include <math.h>
#include <signal.h>

#include "measure/kept_runs.h"
#include "process/pool.h"
#include "random.h"

// A cell's place in a round.
typedef struct Turn {
  Cell *cell;
  uint64_t block_key;
  uint64_t batch_key;
  uint64_t own_key;
} Turn;

typedef LIST_OF(Turn) Turns;

static int compare_batches(const Turn *first, const Turn *second) {
  return first->block_key != second->block_key ? ORDER_OF(first->block_key, second->block_key)
                                               : ORDER_OF(first->batch_key, second->batch_key);
}

static int compare_turns(const void *left, const void *right) {
  const Turn *const first = left;
  const Turn *const second = right;
  const int order = compare_batches(first, second);
  return order != 0 ? order : ORDER_OF(first->own_key, second->own_key);
}

static size_t samples_wanted(const Cell *cell) {
  if (cell->record.status != STATUS_OK) {
    return 0;
  }
  Arena temporary;
  arena_begin(&temporary);
  const size_t asked = cell->question != NULL ? cell->question(cell) : 0;
  arena_end(&temporary);
  return LARGER(asked, cell->quota);
}

static void start_again(Cell *cell) {
  if (cell->last.stop == STOP_CPU) {
    cell->confirms_stop = false; // that was the first of the two
  }
  cell->was_stopped |= cell->record.status == STATUS_STOPPED;
  cell->record = (Record){0};
  cell->sharers = 0;
  cell->is_moot = false;
  cell->is_remembered = false;
}

typedef struct Outstanding {
  size_t samples;
  double seconds; // that they will take, if each is like its cell's last
} Outstanding;

// Fills `turns` with those that are due.
static Outstanding plan_round(Turns *turns, Cells cells, Plan plan, uint32_t round,
                              Random *random) {
  const uint64_t shuffle = random_next(random);
  Outstanding outstanding = {0};
  turns->count = 0;
  FOR_EVERY(cell, cells) {
    const size_t wanted = samples_wanted(cell);
    if (wanted > cell->record.ms.count && (is_screened(cell) || cell->is_remembered)) {
      start_again(cell);
    }
    const size_t taken = cell->record.ms.count;
    const size_t left = wanted > taken ? wanted - taken : 0;
    outstanding.samples += left;
    outstanding.seconds += (double)left * cell->seconds;
    if (wanted > taken && taken * plan.rounds <= wanted * round) {
      turns->items[turns->count++] =
          (Turn){.cell = cell,
                 .block_key = random_next(&(Random){shuffle + cell->block}),
                 .batch_key = random_next(&(Random){~shuffle + cell->batch}),
                 .own_key = random_next(random)};
    }
  }
  SORT(*turns, compare_turns);
  return outstanding;
}

static Trial run_once(const Cell *cell) {
  return cell->instrument != NULL ? cell->instrument(cell)
                                  : trial_run(cell->task, cell->program, cell->test, cell->rules);
}

// A wrong answer gets no time, so it loses those that it had. A stack as large as the memory limit
// overflows just past that limit, and is still a crash.
static Record record_of_fault(const Cell *cell) {
  const Trial *const trial = &cell->last;
  const bool failed = trial->status >= STATUS_WRONG;
  const bool too_large =
      failed && trial->signal != SIGSEGV && trial->peak_kib > cell->rules.limits.memory_kib;
  return (Record){.status = trial->status,
                  .out_of_memory = trial->stop == STOP_MEMORY || too_large,
                  .failed_ms = failed ? trial->ms : 0,
                  .detail = cell->test == NULL
                                ? trial->complaint
                                : format("on %s: %s", cell->test->name, trial->complaint)};
}

static void record_last(Cell *cell) {
  const Trial *const trial = &cell->last;
  Record *const record = &cell->record;
  if (trial->status != STATUS_OK) {
    *record = record_of_fault(cell);
  } else {
    APPEND(record->ms, trial->ms);
  }
  const bool passed_before = record_peak_kib(record) > cell->rules.limits.memory_kib;
  if (trial->passed_memory &&
      (!passed_before || trial->within_memory_ms < record->within_memory_ms)) {
    record->within_memory_ms = trial->within_memory_ms;
  }
  if (trial->peak_kib > 0) {
    APPEND(record->peak_kib, (double)trial->peak_kib);
  }
  if (cell->first_ms == 0) {
    cell->first_ms = trial->ms;
  }
}

// A screening enters no ratio and no study, and there may be thousands, so it has none of these.
static void record_details(Record *record, const Trial *trial, uint32_t round, uint32_t pass) {
  if (trial->status != STATUS_OK) {
    return;
  }
  APPEND(record->rounds, round);
  APPEND(record->passes, pass);
  if (trial->usage.page_faults > 0) {
    APPEND(record->user_ms, trial->usage.user_ms);
    APPEND(record->system_ms, trial->usage.system_ms);
    APPEND(record->page_faults, (double)trial->usage.page_faults);
  }
}

static void take_sample(Cell *cell, uint32_t round, uint32_t pass) {
  const Trial *const trial = &cell->last;
  const double started = seconds_now();
  cell->last = run_once(cell);
  cell->seconds = seconds_now() - started;
  const bool failed_late = trial->status >= STATUS_WRONG && trial->stop != STOP_CPU &&
                           trial->ms > cell->rules.limits.cpu_ms;
  // One stall must not turn MLE into TLE either.
  if (trial->stop == STOP_CPU && (cell->confirms_stop || trial->passed_memory)) {
    cell->last = run_once(cell);
  } else if (failed_late) { // one stall must not turn WA into TLE
    const double again_ms = run_once(cell).ms;
    cell->last.ms = fmin(trial->ms, again_ms);
  }
  record_last(cell);
  record_details(&cell->record, trial, round, pass);
}

static bool recall(Cell *cell) {
  KeptRuns runs;
  if (!recall_runs(cell, &runs)) {
    return false;
  }
  cell->last = runs.last;
  cell->record = runs.last.status != STATUS_OK ? record_of_fault(cell) : (Record){0};
  for (size_t i = 0; i < runs.count; i++) {
    APPEND(cell->record.ms, runs.ms[i]);
  }
  if (runs.peak_kib > 0) {
    APPEND(cell->record.peak_kib, (double)runs.peak_kib);
  }
  cell->record.within_memory_ms = runs.within_memory_ms;
  cell->first_ms = runs.first_ms;
  cell->sharers = runs.sharers;
  cell->is_remembered = true;
  return true;
}

// A neighbour can only make a run slower. With many of them, memory may be as many times as slow.
static double clearly_over_ms(const Cell *cell) {
  return fmax(CLEAR_FACTOR, (double)cell->sharers) * fmax(cell->rules.margin, 1) *
         cell->rules.limits.cpu_ms;
}

bool is_in_doubt(const Cell *cell) {
  const Trial *const trial = &cell->last;
  const Verdict verdict = is_screened(cell) && !cell->is_moot ? cell_verdict(cell) : VERDICT_AC;
  if (verdict != VERDICT_TLE) {
    return verdict == VERDICT_BORDERLINE && trial->ms + CPU_ERROR_MS > cell->rules.limits.cpu_ms;
  }
  if (trial_stalled(trial, cell->rules)) {
    return cell->confirms_stop && had_neighbours(cell);
  }
  if (cell->confirms_stop || trial->passed_memory || record_failed(&cell->record)) {
    return true;
  }
  return trial->ms < clearly_over_ms(cell) && (had_neighbours(cell) || trial->stop != STOP_CPU);
}

static bool is_kept(const Cell *cell) { return cell->rules.screening >= SCREEN_AND_KEEP; }

void screen(Cell *cell) {
  if (is_kept(cell)) {
    cell->key = key_of_runs(cell);
  }
  if (cell->rules.screening == SCREEN_OR_RECALL && recall(cell)) {
    return;
  }
  cell->sharers = pool_sharers();
  // Where a stop would settle the verdict, it must come late enough for that.
  Rules rules = cell->rules;
  if (cell->sharers == 2 && !cell->confirms_stop) {
    rules.stop_ms = fmax(rules.stop_ms, clearly_over_ms(cell));
  }
  if (is_kept(cell)) {
    dependencies_begin();
  }
  cell->last = trial_run(cell->task, cell->program, cell->test, rules);
  cell->dependencies = dependencies_end();
  record_last(cell);
  if (!is_in_doubt(cell)) {
    keep_runs(cell);
  }
}

static void prepare_samples(Cells cells) {
  FOR_EVERY(cell, cells) {
    if (is_kept(cell) && cell->first_ms == 0) {
      screen(cell);
    }
    if (is_in_doubt(cell)) {
      start_again(cell);
    }
  }
}

static void keep_samples(Cells cells) {
  FOR_EVERY(cell, cells) {
    if (!is_screened(cell) && !cell->is_remembered &&
        (!cell->was_stopped || cell->record.status == STATUS_STOPPED)) {
      keep_runs(cell);
    }
  }
}

// On one CPU: two cores of a shared machine are seldom equally fast. New inputs are made first, so
// that the making does not come between two runs that are compared.
static void run_batch(Turns batch, uint32_t round, uint32_t pass) {
  FOR_EACH(turn, batch) {
    Cell *const cell = turn->cell;
    make_if_deferred(cell->task, cell->test);
    if (cell->seeds > 0) {
      cell->test =
          task_case(cell->task, cell->input, cell->length, FIRST_SEED + round % cell->seeds);
    }
  }
  const cpu_set_t allowed = batch.count > 1 ? stay_on_this_cpu() : (cpu_set_t){0};
  FOR_EACH(turn, batch) {
    take_sample(turn->cell, round, pass);
  }
  if (batch.count > 1) {
    sched_setaffinity(0, sizeof allowed, &allowed);
  }
}

static void take_rounds(Cells cells, Plan plan) {
  const double started = seconds_now();
  Random random = {plan.seed != 0 ? plan.seed : (uint64_t)(started * 1e9)};
  Turns turns = {.items = allocate(cells.count, sizeof(Turn))};
  size_t done = 0;
  for (uint32_t round = 0;
       round == 0 || plan.seconds == 0 || seconds_now() < started + plan.seconds; round++) {
    const Outstanding outstanding = plan_round(&turns, cells, plan, round, &random);
    const size_t total = done + outstanding.samples;
    if (total == done) {
      return;
    }
    // By then every cell has run, and most have settled how many samples they need.
    if (plan.shows_progress && plan.rounds >= PASSES && round >= plan.rounds / PASSES) {
      progress_expect(outstanding.seconds);
    }
    // Rounds past the plan's, in which late questions catch up, belong to the last pass.
    const uint32_t pass =
        plan.rounds > 0 ? SMALLER(round * SMALLER(PASSES, plan.rounds) / plan.rounds, PASSES - 1)
                        : 0;
    for (size_t first = 0, end = 1; end <= turns.count; end++) {
      if (end == turns.count || compare_batches(&turns.items[first], &turns.items[end]) != 0) {
        run_batch((Turns){.items = turns.items + first, .count = end - first}, round, pass);
        progress_step(done += end - first, plan.shows_progress ? total : 0);
        first = end;
      }
    }
  }
}

void sample(Cells cells, Plan plan) {
  pool_await_background();
  prepare_samples(cells);
  take_rounds(cells, plan);
  keep_samples(cells);
}

Cell *sampled(Cell *cell) {
  sample((Cells){.items = &cell, .count = 1}, (Plan){0});
  return cell;
}

void measure_alone(Cell *cell) {
  start_again(cell);
  sampled(cell);
}
