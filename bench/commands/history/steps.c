// What differs between two observations of a program. The lines are the gate's, in both directions.
#include <math.h>
#include <string.h>

#include "commands/history/history.h"
#include "measure/counting.h"
#include "model/probe.h"
#include "process/cache.h"

#define CACHE_SECTION "races"

// Two versions of a program that are being compared.
typedef struct Versions {
  const History *history;
  Timeline *timeline;
  const Observation *old;
  const Observation *new;
  Error error; // a fault in their runs is no error of the history's
} Versions;

// Each gives "RATIO TEXT", or "" for no step.
typedef const char *Comparing(Versions *versions);

// Whether it moved by more than the line, in either direction. `before` is the count that the
// change is measured against.
static RatioTest test_change(const CountSeries *series, double before) {
  const double line = 1 + (double)INSTRUCTION_PERCENT / 100;
  if (series_rise(series).value >= 0) {
    return test_rise(series, fmax(before * (line - 1), START_UP_NOISE));
  }
  const CountSeries reversed = {{series->instructions[TREE], series->instructions[BASE]}};
  return test_rise(&reversed, fmax(before * (1 - 1 / line), START_UP_NOISE));
}

// Side by side, so that programs that go by the clock's second get the same seed.
static void count_again(Versions *versions, size_t input, CountSeries *series) {
  const History *const history = versions->history;
  const Observation *const sides[SIDES] = {versions->old, versions->new};
  Counting countings[SIDES];
  const Case *const work =
      workload_for(history->task, versions->new->program, history->inputs.items[input],
                   versions->timeline->length, 1, 1);
  for (Side side = BASE; side < SIDES; side++) {
    countings[side] =
        count_start(history->task, sides[side]->program, work, false, sides[side]->ms.items[input]);
  }
  CountPair pair = {0};
  for (Side side = BASE; side < SIDES; side++) {
    Counts counts;
    const Trial trial = count_finish(countings[side], &counts);
    pair.instructions[side] = counts.events[EVENT_INSTRUCTIONS];
    if (pair.instructions[side] == 0) {
      set_error(&versions->error, "under valgrind, on %s it %s", work->name,
                trial.status == STATUS_OK ? "left no count" : trial.complaint);
    }
  }
  series_add(series, pair);
}

// A change is a step only once it has been counted again. A count that varies can also hide one.
static bool count_changed(Versions *versions, size_t input, CountSeries *series) {
  const Observation *const old = versions->old;
  const Observation *const new = versions->new;
  const double own = old->instructions.items[input];
  const double highest = (double)observation_instructions(old);
  const double before = own < MINOR_SHARE * highest ? highest : own;
  const CountPair first = {
      .instructions = {(uint64_t)own, (uint64_t) new->instructions.items[input]}};
  CountSeries if_it_repeats = {0};
  series_add(&if_it_repeats, first);
  series_add(&if_it_repeats, first);
  if (!old->count_varies && !new->count_varies &&
      test_change(&if_it_repeats, before) != RATIO_ABOVE) {
    return false;
  }
  series_add(series, first);
  while (test_change(series, before) == RATIO_OPEN && !has_error(&versions->error)) {
    count_again(versions, input, series);
  }
  return test_change(series, before) == RATIO_ABOVE;
}

// Of the inputs on which it changed, the one with the most instructions between the two.
static const char *compare_counts(Versions *versions) {
  const char *outcome = "";
  double largest = 0;
  const size_t inputs =
      SMALLER(versions->old->instructions.count, versions->new->instructions.count);
  for (size_t i = 0; i < inputs; i++) {
    CountSeries series = {0};
    if (count_changed(versions, i, &series) && fabs(series_rise(&series).value) > largest) {
      largest = fabs(series_rise(&series).value);
      const uint64_t before = series_mean(&series, BASE);
      const uint64_t after = series_mean(&series, TREE);
      outcome = format("%.9g %s to %s on %s", (double)after / (double)before, show_count(before),
                       show_count(after), versions->history->inputs.items[i]);
    }
  }
  return outcome;
}

// What collects garbage, or compiles as it runs, peaks differently each time.
static void compare_peaks(HistorySteps *steps, HistoryStep step, const Observation *old,
                          const Observation *new) {
  const double before = (double)old->peak_kib;
  const double line = fmax(MEMORY_RISE_KIB, old->instructions.count > 0 ? 0 : before / 10);
  if (before > 0 && fabs((double)new->peak_kib - before) > line) {
    APPEND(*steps,
           (HistoryStep){step.commit, step.before, CHECK_MEMORY, (double)new->peak_kib / before,
                         format("%s to %s", show_kib(old->peak_kib), show_kib(new->peak_kib))});
  }
}

// The gate's time check, of `second` against `first`.
static GateRow race_versions(Versions *versions, const Observation *first,
                             const Observation *second) {
  const History *const history = versions->history;
  const Timeline *const timeline = versions->timeline;
  Task *const task = NEW(Task, *history->task);
  task->error = &versions->error;
  GateRow row = {timeline->name, .tasks = {task, task},
                 .programs = {first->program, second->program}, .length = timeline->length,
                 .time_line = TIME_LINE};
  // An edit may slow down just one of the other inputs, which is then that side's slowest.
  for (size_t i = 0; i < history->all_inputs.count; i++) {
    if (i < history->inputs.count || first->ms.items[i] == quantile(first->ms, 1) ||
        second->ms.items[i] == quantile(second->ms, 1)) {
      APPEND(row.shapes, (Costs){history->all_inputs.items[i], timeline->length, .comparable = true,
                                 .base_ms = first->ms.items[i]});
    }
  }
  rank_inputs(&row);
  check_time(&row);
  const Finding *const wrong = finding_of(row.findings, CHECK_ANSWER);
  if (wrong != NULL) {
    set_error(&versions->error, "%s", wrong->text);
  }
  return row;
}

// The check settles only whether its second side is slower.
static const char *compare_times(Versions *versions) {
  GateRow row = race_versions(versions, versions->old, versions->new);
  const bool reversed = !row_has_fault(&row, CHECK_TIME) &&
                        ANY(each, row.shapes, each.pairs > 0 && each.time.value < 1 / TIME_LINE);
  row = reversed ? race_versions(versions, versions->new, versions->old) : row;
  const Finding *const finding = finding_of(row.findings, CHECK_TIME);
  if (finding == NULL) {
    return "";
  }
  const Estimate time = finding->costs->time;
  const Estimate ratio =
      reversed ? (Estimate){1 / time.value, 1 / time.high, 1 / time.low, time.rough} : time;
  return format("%f 95%% interval %s to %s on %s", ratio.value, show_change(ratio.low),
                show_change(ratio.high), finding->costs->shape);
}

// From the cache if it can be. One in which a run failed, as when it is killed, is tried once more,
// and is not remembered if it fails again.
static const char *outcome_of(Versions *versions, Check check, Comparing *comparing) {
  const History *const history = versions->history;
  const uint64_t old = observation_digest(history, versions->timeline, versions->old->program);
  const uint64_t new = observation_digest(history, versions->timeline, versions->new->program);
  const bool lasts = old != 0 && new != 0 && !versions->old->disturbed && !versions->new->disturbed;
  const uint64_t key = digest_number(digest_number(digest_number(0, check), old), new);
  const char *outcome = lasts ? cache_read(CACHE_SECTION, key) : NULL;
  if (outcome != NULL) {
    return outcome;
  }
  outcome = comparing(versions);
  if (has_error(&versions->error)) {
    versions->error = (Error){0};
    outcome = comparing(versions);
  }
  if (lasts && !has_error(&versions->error)) {
    cache_write(CACHE_SECTION, key, outcome);
  }
  return outcome;
}

static void add_step(HistorySteps *steps, HistoryStep step, const History *history,
                     Timeline *timeline, Check check) {
  Versions versions = {.history = history,
                       .timeline = timeline,
                       .old = &timeline->observations[step.before],
                       .new = &timeline->observations[step.commit]};
  const char *const outcome =
      outcome_of(&versions, check, check == CHECK_TIME ? compare_times : compare_counts);
  if (has_error(&versions.error)) {
    words_add_once(&timeline->uncompared,
                   format("the %s of %s at %.7s and %.7s: %s", check_names[check], timeline->name,
                          history->commits.items[step.before].hash,
                          history->commits.items[step.commit].hash,
                          split(versions.error.message, "\n").items[0]));
    return;
  }
  char *rest;
  step.of = check;
  step.ratio = strtod(outcome, &rest);
  step.text = trim(rest);
  if (step.ratio > 0) {
    APPEND(*steps, step);
  }
}

// Whether every commit between the two is known to tell nothing.
static bool are_neighbours(const Timeline *timeline, size_t before, size_t commit) {
  while (++before < commit && timeline->observations[before].kind != OBSERVED_NOTHING) {
  }
  return before == commit;
}

HistorySteps steps_between(const History *history, Timeline *timeline, size_t before,
                           size_t commit) {
  const Observation *const old = &timeline->observations[before];
  const Observation *const new = &timeline->observations[commit];
  const HistoryStep step = {commit, before, .ratio = NAN};
  HistorySteps steps = {0};
  if (old->kind != new->kind) {
    const bool of_answer = old->kind == OBSERVED_WRONG || new->kind == OBSERVED_WRONG;
    APPEND(steps, (HistoryStep){commit, before, of_answer ? CHECK_ANSWER : CHECK_TIME, NAN,
                                new->kind != OBSERVED_MEASURED ? new->detail
                                : of_answer                    ? "it is right now"
                                                               : "it finishes now"});
  } else if (old->kind == OBSERVED_MEASURED &&
             (old->program->build.footprint == 0 ||
              old->program->build.footprint != new->program->build.footprint)) {
    add_step(&steps, step, history, timeline, CHECK_INSTRUCTIONS);
    compare_peaks(&steps, step, old, new);
    // A stretch that has changed is halved whatever its time.
    if (steps.count == 0 || are_neighbours(timeline, before, commit)) {
      add_step(&steps, step, history, timeline, CHECK_TIME);
    }
  }
  return steps;
}
