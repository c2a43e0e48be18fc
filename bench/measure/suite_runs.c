// The results of a suite are taken in the order of its tests, and each decides which of the later
// ones are needed. Workers may screen ahead of that; a cell that proves needless is dropped. One
// that a neighbour may have slowed is not taken until the pool is idle and it has been run alone.
#include "measure/suite_runs.h"

#include <math.h>

#include "measure/kept_runs.h"
#include "measure/requirements.h"
#include "measure/score.h"
#include "process/pool.h"

// A program that is slow to start gets fewer small random tests, and not a late verdict.
static const double RANDOM_TESTS_MS = 3000;

// How long the answer of a program that is known to finish is awaited.
static const double AWAITED_MS = 60000;

uint32_t verdicts_among(Cells results) {
  uint32_t seen = 0;
  FOR_EVERY(result, results) {
    if (!is_ignored(result->test->subtask)) {
      seen |= 1U << cell_verdict(result);
    }
  }
  return seen;
}

// Tests that are judged together: those of one subtask on which the same verdicts are permitted.
typedef struct Batch {
  const Subtask *subtask;
  uint32_t permitted;
  Cells results;
  uint64_t ceiling; // the size that its further inputs must stay under
  bool contradicted;
  bool may_have_ended; // a run was cut short, so further ones may be both long and needless
} Batch;

typedef enum SlotState { SLOT_EMPTY, SLOT_RUNNING, SLOT_FILLED } SlotState;

typedef struct Slot {
  const Case *test;
  Batch *batch;
  SlotState state;
  Cell *cell;
} Slot;

// A suite on its way.
typedef struct Progress {
  SuiteRun *run;
  LIST_OF(Slot) slots;
  size_t taken; // the slots before this one are results, or were left out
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
    APPEND(progress.slots, (Slot){.test = test, .batch = batches.items[index]});
  }
  return progress;
}

static bool may_be_slow(const Slot *slot) { return (slot->batch->permitted & SOME_TLE) != 0; }

static bool is_awaited(const SuiteRun *run, const Slot *slot) {
  return may_be_slow(slot) && program_finishes(run->program, slot->test->length);
}

static bool has_open_rule(const SuiteRun *run, const Slot *slot) {
  FOR_EACH(rule, run->expected->rules) {
    if (rule_covers(rule, slot->test->name) && rule_is_open(rule, run->results)) {
      return true;
    }
  }
  return false;
}

// Whatever its size, because a score or a rule depends on it.
static bool is_needed(const SuiteRun *run, const Slot *slot) {
  if (run->expected == NULL) {
    return false;
  }
  const Batch *const batch = slot->batch;
  if (grades_each_test(batch->subtask)) {
    return true;
  }
  return !batch->contradicted && ((batch->permitted & SOME_AC) == 0 || has_open_rule(run, slot));
}

static bool is_left_out(const Progress *progress, const Slot *slot) {
  const SuiteRun *const run = progress->run;
  if (run->results.count == 0 || (run->runs_every_test && !has_error(run->task->error))) {
    return false;
  }
  if (has_error(run->task->error) ||
      (slot->test->group == GROUP_RANDOM && progress->random_ms > RANDOM_TESTS_MS)) {
    return true;
  }
  const uint64_t ceiling = slot->batch->ceiling;
  const bool too_large = ceiling == 0 || (!is_awaited(run, slot) && ceiling < UINT64_MAX &&
                                          file_size(slot->test->path) >= ceiling);
  return too_large && !is_needed(run, slot);
}

static bool was_cut_short(const Cell *result) {
  const Verdict verdict = cell_verdict(result);
  return verdict == VERDICT_TLE || verdict == VERDICT_MLE || result->last.flooded ||
         result->last.stop != STOP_NONE;
}

// After a result that was cut short. Each run like it is costly, so where only a wrong answer is
// left to look for, that is sought on ever smaller inputs.
static uint64_t next_ceiling(const SuiteRun *run, const Slot *slot) {
  const Batch *const batch = slot->batch;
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
  const uint64_t size = file_size(slot->test->path);
  return batch->ceiling == UINT64_MAX ? 2 * size + 1 : SMALLER(batch->ceiling, size / 4);
}

static void begin_slot(const SuiteRun *run, Slot *slot) {
  slot->cell = cell_on(run->task, run->program, slot->test, run->rules);
  if (is_awaited(run, slot)) {
    slot->cell->rules.stop_ms = fmax(run->rules.stop_ms, AWAITED_MS);
  }
  slot->cell->confirms_stop = !may_be_slow(slot);
  if (run->expected != NULL && !has_open_rule(run, slot)) {
    slot->cell->rules.margin = 0;
  }
}

static void take_result(Progress *progress, const Slot *slot) {
  SuiteRun *const run = progress->run;
  Cell *const result = slot->cell;
  Batch *const batch = slot->batch;
  APPEND(run->results, result);
  APPEND(batch->results, result);
  result->question = until_verdict;
  result->peers = &batch->results;
  progress->taken++;
  progress->random_ms += slot->test->group == GROUP_RANDOM ? result->last.wall_ms : 0;
  if (is_awaited(run, slot)) {
    if (result->record.status == STATUS_STOPPED && !result->record.out_of_memory) {
      result->record =
          (Record){.status = STATUS_CRASHED,
                   .detail = format("on %s: %s", slot->test->name, result->last.complaint)};
      progress->taken = progress->slots.count;
    }
    return;
  }
  if (cell_verdict(result) == VERDICT_TLE && !is_screened(result) && !result->is_remembered) {
    sample(batch->results, (Plan){0});
  }
  if (was_cut_short(result)) {
    batch->contradicted |= !is_permitted(batch->permitted, cell_verdict(result));
    batch->ceiling = next_ceiling(run, slot);
  }
}

// It was too slow, but not by the margin that its package asks, so the other tests must be tried.
static bool misses_margin(const Cell *result) {
  return is_upper_bound(result->program->impl.expected) && record_is_timed(&result->record) &&
         !is_over_by(result, result->task->derivation.reject_margin);
}

// Once one test of a batch is too slow, it hardly matters whether another that was answered rightly
// is too; unless the test is shown, scored or named by a rule.
static bool is_moot(const SuiteRun *run, const Slot *slot) {
  const Cell *const cell = slot->cell;
  const Batch *const batch = slot->batch;
  if (run->rules.screening != SCREEN_OR_RECALL || run->runs_every_test || !may_be_slow(slot) ||
      (batch->permitted & SOME_AC) == 0 || grades_each_test(batch->subtask) ||
      ANY(rule, run->expected->rules, rule.scope != NULL)) {
    return false;
  }
  const bool might_meet_margin = has_open_rule(run, slot) && !misses_margin(cell);
  return record_is_timed(&cell->record) && cell_verdict(cell) == VERDICT_TLE &&
         !cell->last.passed_memory && !might_meet_margin &&
         (verdicts_among(batch->results) & SOME_TLE) != 0;
}

// Takes the results that are ready. Gives the cell that it waits for, or NULL at the end.
static Slot *advance(Progress *progress) {
  while (progress->taken < progress->slots.count) {
    Slot *const slot = &progress->slots.items[progress->taken];
    if (is_left_out(progress, slot)) {
      progress->taken++;
    } else if (slot->state == SLOT_FILLED && !is_in_doubt(slot->cell)) {
      take_result(progress, slot);
    } else if (slot->state == SLOT_FILLED && is_moot(progress->run, slot)) {
      slot->cell->is_moot = true;
      if (!slot->cell->is_remembered) {
        keep_runs(slot->cell);
      }
    } else {
      return slot;
    }
  }
  return NULL;
}

// A slot that is ready to be screened, and how likely that is to be a waste of time.
typedef struct Offer {
  Progress *progress;
  Slot *slot; // NULL for none
  bool is_risky;
} Offer;

static Offer offer_of(Progress *progress) {
  const SuiteRun *const run = progress->run;
  Slot *const awaited = run->rules.screening != MEASURE_ALONE ? advance(progress) : NULL;
  if (awaited == NULL || awaited->state == SLOT_EMPTY) {
    return (Offer){.progress = progress, .slot = awaited};
  }
  for (Slot *slot = awaited; slot < progress->slots.items + progress->slots.count; slot++) {
    if (slot->state == SLOT_EMPTY && (run->runs_every_test || !slot->batch->may_have_ended) &&
        !is_left_out(progress, slot)) {
      return (Offer){.progress = progress,
                     .slot = slot,
                     .is_risky = may_be_slow(slot) && !run->runs_every_test};
    }
  }
  return (Offer){0};
}

// A safe one if there is any; and of those, that of the suite with the fewest runs under way.
static Offer best_offer(Progresses all) {
  Offer best = {0};
  FOR_EACH(progress, all) {
    const Offer offer = offer_of(progress);
    if (offer.slot == NULL) {
      continue;
    }
    if (best.slot == NULL || (best.is_risky && !offer.is_risky) ||
        (best.is_risky == offer.is_risky && progress->running < best.progress->running)) {
      best = offer;
    }
  }
  return best;
}

static void show_progress(Progresses all) {
  progress_step(SUM(size_t, each, all, each.taken), SUM(size_t, each, all, each.slots.count));
}

// A worker takes slots for as long as there are any.
static void screen_slots(void *context, size_t worker) {
  (void)worker;
  const Progresses all = *(const Progresses *)context;
  for (Offer offer = best_offer(all); offer.slot != NULL; offer = best_offer(all)) {
    Slot *const slot = offer.slot;
    begin_slot(offer.progress->run, slot);
    slot->state = SLOT_RUNNING;
    offer.progress->running++;
    screen(slot->cell);
    offer.progress->running--;
    slot->state = SLOT_FILLED;
    slot->batch->may_have_ended |= was_cut_short(slot->cell) && !misses_margin(slot->cell) &&
                                   !is_awaited(offer.progress->run, slot);
    show_progress(all);
  }
}

static void screen_all(Progresses all) {
  size_t slots = 0;
  uint64_t memory_kib = 0;
  FOR_EACH(progress, all) {
    const SuiteRun *const run = progress->run;
    if (run->rules.screening != MEASURE_ALONE) {
      slots += progress->slots.count - progress->taken;
      memory_kib = LARGER(memory_kib, run->rules.limits.memory_kib + MEMORY_OVERRUN_KIB);
    }
  }
  pool_run((Jobs){.job = screen_slots,
                  .context = &all,
                  .count = SMALLER(slots, pool_size()),
                  .memory_kib = memory_kib});
}

// False if the suite has ended.
static bool measure_next_alone(Progress *progress) {
  Slot *const slot = advance(progress);
  if (slot == NULL) {
    return false;
  }
  if (slot->state == SLOT_EMPTY) {
    begin_slot(progress->run, slot);
  }
  slot->state = SLOT_FILLED;
  sampled(slot->cell);
  take_result(progress, slot);
  slot->batch->may_have_ended &= was_cut_short(slot->cell) || slot->batch->ceiling < UINT64_MAX;
  return true;
}

// A run that is meant to be stopped is the longest, so it should not be the last to start.
static bool must_be_slow(const SuiteRun *run) {
  return run->expected != NULL && (run->expected->required & SOME_TLE) != 0;
}

static bool has_passed_before(const SuiteRun *run, const Case *test) {
  Arena temporary;
  arena_begin(&temporary);
  Cell *const cell = cell_on(run->task, run->program, test, run->rules);
  cell->key = key_of_runs(cell);
  KeptRuns kept;
  const bool passed = recall_runs(cell, &kept) && kept.last.status == STATUS_OK &&
                      !kept.last.passed_memory && kept.last.ms < cell->rules.limits.cpu_ms;
  arena_end(&temporary);
  return passed;
}

// The tests of a whole library do not fit in the cache, but their runs do.
static void make_needed_tests(const SuiteRun *run) {
  FOR_EVERY(test, run->tests) {
    if (is_deferred(test) && !has_passed_before(run, test)) {
      make_if_deferred(run->task, test);
    }
  }
}

void run_suites(SuiteRuns runs) {
  Progresses all = {0};
  FOR_EACH(run, runs) {
    make_needed_tests(run);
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

Cells run_suite(const Task *task, const Program *program, Cases tests, Rules rules,
                const Expectation *expected) {
  SuiteRun run = {
      .task = task, .program = program, .tests = tests, .rules = rules, .expected = expected};
  run_suites((SuiteRuns){.items = &run, .count = 1});
  return run.results;
}
