// The gaps between the times of its runs in which a solution gets its expected verdict are the
// range.
#include "measure/safe_limits.h"

#include <math.h>

#include "measure/replay.h"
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
  const Bound lower = limits->lower;
  return lower.solution != NULL ? lower.run_ms * lower.margin / lower.time_factor : 0;
}

double most_safe_ms(const SafeLimits *limits) {
  const Bound upper = limits->upper;
  return upper.solution != NULL ? upper.run_ms / upper.margin / upper.time_factor : INFINITY;
}

const char *mention_time_factor(Bound bound) {
  return bound.solution != NULL && bound.time_factor != 1
             ? format(", over its language's factor of %g", bound.time_factor)
             : "";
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

static bool is_as_expected_in(const Program *program, Replays replays, Gap gap) {
  Arena temporary;
  arena_begin(&temporary);
  const bool as_expected =
      conclude_suite(program, results_under(replays, middle_of(gap)), (Cases){0}).as_expected;
  arena_end(&temporary);
  return as_expected;
}

// The highest stretch of gaps in which it is as expected. Above a run that was stopped, nothing is
// known: such a gap may end a stretch, but none begins there.
static bool find_range(const Program *program, Replays replays, Gap *range) {
  const double known_ms = first_stop_ms(replays);
  const Gaps gaps = gaps_between(replays);
  const Gap *first = NULL;
  const Gap *last = NULL;
  FOR_EACH(gap, gaps) {
    if (!is_as_expected_in(program, replays, *gap)) {
      continue;
    }
    if (last != NULL && last + 1 == gap) {
      last = gap;
    } else if (middle_of(*gap) < known_ms) {
      first = last = gap;
    }
  }
  if (first == NULL) {
    return false;
  }
  *range = (Gap){.below = first->below, .above = last->above};
  if (first > gaps.items) {
    const Replays below = deciding_runs(replays, first[-1], *first);
    range->below = &below.items[below.count - 1];
  }
  if (last->above != NULL) {
    range->above = deciding_runs(replays, *last, last[1]).items;
  }
  return true;
}

static Bound bound_at(const Program *program, const Replay *replay, double margin) {
  if (replay == NULL) {
    return (Bound){0};
  }
  return (Bound){.solution = program->name,
                 .run = replay->run,
                 .run_ms = replay->ms,
                 .margin = margin,
                 .time_factor = time_factor_of(replay->run->task, program),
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
