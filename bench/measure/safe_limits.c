// A verdict changes only where the limit passes the time of a run. So the runs are judged again
// under a limit in each gap between those times, and the gaps that give the expected verdict are
// the range.
#include "measure/safe_limits.h"

#include <math.h>

#include "measure/requirements.h"

Margins margins_of(const Task *task) {
  const Derivation own = task->derivation;
  return own.multiplier > 0 ? (Margins){.accept = own.multiplier, .reject = own.reject_margin}
                            : USUAL_MARGINS;
}

// Of the runs that the package's accepted margin is about, the slowest if it misses that; or NULL.
static Cell *too_slow_for_margin(const SuiteResult *suite) {
  const Expectation expected = suite->program->impl.expected;
  Cell *slowest = NULL;
  FOR_EVERY(result, suite->results) {
    const Derivation rule = result->task->derivation;
    if (record_is_timed(&result->record) && is_lower_bound(expected, result->test->name) &&
        !rule.was_used && cell_ms(result) * rule.multiplier > result->rules.limits.cpu_ms &&
        (slowest == NULL || cell_ms(result) > cell_ms(slowest))) {
      slowest = result;
    }
  }
  return slowest;
}

void settle_margins(const SuiteResult *suite) {
  enum { MARGIN_RUNS = 3 };
  for (Cell *slowest = too_slow_for_margin(suite); slowest != NULL && had_neighbours(slowest);
       slowest = too_slow_for_margin(suite)) {
    slowest->quota = LARGER(slowest->quota, MARGIN_RUNS);
    measure_alone(slowest);
  }
}

const char *missed_margins(const SuiteResult *suite) {
  const Cell *const slowest = too_slow_for_margin(suite);
  if (slowest != NULL) {
    return format("it takes %s on %s, and the package asks for a limit of %g times that "
                  "(ac_to_time_limit, or time_multiplier)",
                  show_duration(cell_ms(slowest)), slowest->test->name,
                  slowest->task->derivation.multiplier);
  }
  FOR_EACH(rule, suite->program->impl.expected.rules) {
    const char *const missed = missed_margin(rule, suite->results);
    if (missed != NULL) {
      return missed;
    }
  }
  return NULL;
}

double least_safe_ms(const SafeLimits *limits) {
  return limits->lower.run_ms * limits->lower.margin;
}

double most_safe_ms(const SafeLimits *limits) {
  return limits->upper.solution != NULL ? limits->upper.run_ms / limits->upper.margin : INFINITY;
}

bool has_safe_limit(const SafeLimits *limits) {
  return limits->unfit == NULL && least_safe_ms(limits) <= most_safe_ms(limits);
}

static bool asks_for_verdicts(const Requirement *rule) {
  return rule->forbidden != 0 || rule->required != 0 || rule->first_failure != 0 ||
         rule->message != NULL || rule->scored != NULL;
}

bool depends_on_limit(Expectation expected) {
  const bool asks_something = (expected.permitted & SOME_FAILURE) != SOME_FAILURE ||
                              expected.required != 0 ||
                              ANY(rule, expected.rules, asks_for_verdicts(&rule));
  return expected.name != NULL && !permits(expected, VERDICT_CE) && asks_something;
}

void narrow_limits(SafeLimits *limits, const SafeLimits *other) {
  if (least_safe_ms(other) > least_safe_ms(limits)) {
    limits->lower = other->lower;
  }
  if (most_safe_ms(other) < most_safe_ms(limits)) {
    limits->upper = other->upper;
  }
  if (limits->unfit == NULL) {
    limits->unfit = other->unfit;
    limits->unfit_run = other->unfit_run;
  }
}

// A run, and a copy of it that can be judged under any time limit.
typedef struct Replay {
  const Cell *run;
  Cell *copy;
  double ms;    // under a lower limit it is TLE
  bool stopped; // it is taken to have passed in that time
} Replay;

typedef LIST_OF(Replay) Replays;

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

// In the order of the tests. Small generated ones are left out if they pass, as `verify` has none.
static Replays replays_of(Cells results, Cases tests) {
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

// Its verdict stays the same whatever the problem's limit.
static bool has_own_limit(const Replay *replay) { return replay->copy->test->limits.cpu_ms > 0; }

static SuiteResult judge_under(const Program *program, Replays replays, double limit_ms) {
  Cells copies = {0};
  FOR_EACH(replay, replays) {
    Cell *const copy = replay->copy;
    copy->rules.limits.cpu_ms = has_own_limit(replay) ? copy->test->limits.cpu_ms : limit_ms;
    APPEND(copies, copy);
  }
  return conclude_suite(program, copies, (Cases){0});
}

// The limits between the times of two runs. NULL is no end.
typedef struct Gap {
  const Replay *below;
  const Replay *above;
} Gap;

static double middle_of(Gap gap) {
  const double low_ms = gap.below != NULL ? gap.below->ms : 0;
  return gap.above != NULL ? (low_ms + gap.above->ms) / 2 : 2 * low_ms + 1;
}

static bool is_as_expected_in(const Program *program, Replays replays, Gap gap) {
  Arena temporary;
  arena_begin(&temporary);
  const bool as_expected = judge_under(program, replays, middle_of(gap)).as_expected;
  arena_end(&temporary);
  return as_expected;
}

typedef LIST_OF(Gap) Gaps;

// From the lowest up. One that is narrower than the clock's error decides nothing.
static Gaps gaps_between(Replays replays) {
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

// The highest stretch of gaps in which it is as expected. Above a run that was stopped, nothing is
// known: such a gap may end a stretch, but none begins there.
static bool find_range(const Program *program, Replays replays, Gap *range) {
  double known_ms = INFINITY;
  FOR_EACH(replay, replays) {
    if (replay->stopped && !has_own_limit(replay)) {
      known_ms = fmin(known_ms, replay->ms);
    }
  }
  bool found = false;
  bool is_within = false;
  FOR_EVERY(gap, gaps_between(replays)) {
    const bool as_expected = is_as_expected_in(program, replays, gap);
    if (as_expected && is_within) {
      range->above = gap.above;
    } else if (as_expected && middle_of(gap) < known_ms) {
      *range = gap;
      found = is_within = true;
    }
    is_within = is_within && as_expected;
  }
  return found;
}

static Bound bound_at(const Program *program, const Replay *replay, double margin) {
  if (replay == NULL) {
    return (Bound){0};
  }
  return (Bound){.solution = program->name,
                 .run = replay->run,
                 .run_ms = replay->ms,
                 .margin = margin,
                 .stopped = replay->stopped,
                 .accepted = must_pass(program->impl.expected)};
}

// Among the tests to which its package applies the accepted margin.
static const Replay *slowest_accepted(Expectation expected, Replays replays) {
  const Replay *slowest = NULL;
  FOR_EACH(replay, replays) {
    if (record_is_timed(&replay->run->record) && !has_own_limit(replay) &&
        is_lower_bound(expected, replay->copy->test->name) &&
        (slowest == NULL || replay->ms > slowest->ms)) {
      slowest = replay;
    }
  }
  return slowest;
}

SafeLimits safe_limits_of(const Program *program, Cells results, Cases tests, Margins margins) {
  const Replays replays = replays_of(results, tests);
  Gap range = {0};
  if (!find_range(program, replays, &range)) {
    return (SafeLimits){.unfit = program->name, .unfit_run = decisive_among(results)};
  }
  // A run that must finish, but that the package's margin is not about, needs room for noise only.
  SafeLimits limits = {.lower = bound_at(program, slowest_accepted(program->impl.expected, replays),
                                         margins.accept)};
  const SafeLimits of_range = {
      .lower = bound_at(program, range.below, fmin(margins.accept, margins.reject)),
      .upper = bound_at(program, range.above, margins.reject)};
  narrow_limits(&limits, &of_range);
  return limits;
}
