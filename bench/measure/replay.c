#include "measure/replay.h"

#include <math.h>

#include "measure/score.h"

static Record record_of_pass(double ms, uint64_t peak_kib) {
  Record record = {.status = STATUS_OK};
  APPEND(record.ms, ms);
  APPEND(record.peak_kib, (double)peak_kib);
  return record;
}

static Replay replay_of(const Cell *run) {
  const Record *const record = &run->record;
  const uint64_t limit_kib = run->rules.limits.memory_kib;
  Replay replay = {.run = run, .copy = NEW(Cell, *run), .ms = cell_ms(run)};
  if (record->out_of_memory || record_peak_kib(record) > limit_kib) {
    replay.ms = fmax(record->within_memory_ms,
                     record_failed(record) && !record->out_of_memory ? record->failed_ms : 0);
  } else if (record_failed(record)) {
    replay.ms = record->failed_ms;
  } else if (trial_stalled(&run->last, run->rules)) {
    replay.ms = 0; // no limit would let it finish
  } else {
    replay.stopped = !record_is_timed(record);
    replay.copy->record = record_of_pass(replay.ms, 1);
  }
  return replay;
}

static bool was_too_slow(const Replay *replay) {
  return replay->stopped || cell_verdict(replay->run) == VERDICT_TLE;
}

static const Replay *replay_on(Replays replays, const Case *test) {
  FOR_EACH(replay, replays) {
    if (replay->run->test == test) {
      return replay;
    }
  }
  return NULL;
}

// It stands in for a test that was left out after it. NULL if none was too slow.
static const Replay *ending_run(Replays replays, const Case *left_out) {
  const Replay *found = NULL;
  FOR_EACH(replay, replays) {
    if (was_too_slow(replay) && replay->run->test->subtask == left_out->subtask &&
        (found == NULL || replay->ms > found->ms)) {
      found = replay;
    }
  }
  return found;
}

Replays replays_of(Cells results, Cases tests) {
  const bool has_large = ANY(result, results, result->test->group >= GROUP_LARGEST);
  Replays measured = {0};
  FOR_EVERY(result, results) {
    if (!has_large || result->test->group >= GROUP_LARGEST ||
        cell_verdict(result) > VERDICT_BORDERLINE) {
      APPEND(measured, replay_of(result));
    }
  }
  Replays all = {0};
  FOR_EVERY(test, tests) {
    const Replay *const own = replay_on(measured, test);
    const Replay *const ending =
        own == NULL && test->group >= GROUP_LARGEST ? ending_run(measured, test) : NULL;
    if (own != NULL) {
      APPEND(all, *own);
    } else if (ending != NULL) {
      Replay stand_in = {
          .run = ending->run, .copy = NEW(Cell, *ending->run), .ms = ending->ms, .stopped = true};
      stand_in.copy->test = test;
      stand_in.copy->record = record_of_pass(ending->ms, 1);
      APPEND(all, stand_in);
    }
  }
  return all;
}

bool has_own_limit(const Replay *replay) { return replay->copy->test->limits.cpu_ms > 0; }

Cells results_under(Replays replays, double limit_ms) {
  Cells copies = {0};
  FOR_EACH(replay, replays) {
    Cell *const copy = replay->copy;
    copy->rules.limits.cpu_ms =
        has_own_limit(replay) ? limits_for(copy->task, copy->program, copy->test).cpu_ms : limit_ms;
    APPEND(copies, copy);
  }
  return copies;
}

double middle_of(Gap gap) {
  const double low_ms = gap.below != NULL ? gap.below->ms : 0;
  return gap.above != NULL ? (low_ms + gap.above->ms) / 2 : 2 * low_ms + 1;
}

Gaps gaps_between(Replays replays) {
  Replays rising = {0};
  FOR_EACH(replay, replays) {
    if (!has_own_limit(replay) && replay->ms > 0) {
      APPEND(rising, *replay);
    }
  }
  SORT_BY(replay, rising, replay.ms);
  Gaps gaps = {0};
  const Replay *below = NULL;
  FOR_EACH(above, rising) {
    if (above->ms - (below != NULL ? below->ms : 0) > 2 * CPU_ERROR_MS) {
      APPEND(gaps, (Gap){.below = below, .above = above});
    }
    below = above;
  }
  APPEND(gaps, (Gap){.below = below});
  return gaps;
}

double first_stop_ms(Replays replays) {
  double ms = INFINITY;
  FOR_EACH(replay, replays) {
    if (replay->stopped && !has_own_limit(replay)) {
      ms = fmin(ms, replay->ms);
    }
  }
  return ms;
}

static bool changes_grade(const Subtask *group, Replays replays, Gap low, Gap high) {
  Arena temporary;
  arena_begin(&temporary);
  const Grade before = grade_subtask(group, results_under(replays, middle_of(low)), VERDICT_AC);
  const Grade after = grade_subtask(group, results_under(replays, middle_of(high)), VERDICT_AC);
  arena_end(&temporary);
  return before.passed != after.passed || before.score != after.score;
}

Replays deciding_runs(Replays replays, Gap low, Gap high) {
  Replays between =
      FILTER(Replays, each, replays,
             !has_own_limit(&each) && each.ms > middle_of(low) && each.ms < middle_of(high));
  SORT_BY(replay, between, replay.ms);
  const Replays deciding = FILTER(Replays, each, between,
                                  each.run->test->subtask != NULL &&
                                      changes_grade(each.run->test->subtask, replays, low, high));
  return deciding.count > 0 ? deciding : between;
}
