// What differs between two observations of a program. The lines are the gate's, in both directions.
#include <math.h>
#include <string.h>

#include "history/history.h"
#include "language/cache.h"

#define CACHE_SECTION "races"

static bool is_beyond(double ratio, double line) { return ratio > line || ratio < 1 / line; }

// Of the inputs on which it changed, the one with the most instructions between the two.
static void compare_counts(HistorySteps *steps, HistoryStep step, Words inputs,
                           const Observation *old, const Observation *new) {
  double largest = START_UP_NOISE;
  for (size_t i = 0; i < SMALLER(old->instructions.count, new->instructions.count); i++) {
    const double before = old->instructions.items[i];
    const double change = new->instructions.items[i] - before;
    const double highest = (double)observation_instructions(old);
    const double judged = before < MINOR_SHARE * highest ? highest : before;
    if (fabs(change) > largest &&
        is_beyond(1 + change / judged, 1 + (double)INSTRUCTION_PERCENT / 100)) {
      largest = fabs(change);
      step.ratio = 1 + change / before;
      step.text = format("%s to %s on %s", show_count((uint64_t)before),
                         show_count((uint64_t)(before + change)), inputs.items[i]);
    }
  }
  if (step.text != NULL) {
    step.of = CHECK_INSTRUCTIONS;
    APPEND(*steps, step);
  }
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

// The gate's time check, of `second` against `first`. A fault in it is no error of the history's.
static GateRow race_versions(const History *history, const Timeline *timeline,
                             const Observation *first, const Observation *second) {
  Task *const task = NEW(Task, *history->task);
  task->error = NEW(Error, {{0}});
  GateRow row = {timeline->name, .tasks = {task, task},
                 .programs = {first->program, second->program}, .length = timeline->length,
                 .time_line = TIME_LINE};
  // An edit may slow down just one of the other inputs, which is then that side's slowest.
  for (size_t i = 0; i < history->all_inputs.count; i++) {
    if (i < history->inputs.count || first->ms.items[i] == quantile(first->ms, 1) ||
        second->ms.items[i] == quantile(second->ms, 1)) {
      APPEND(row.shapes, (Figures){history->all_inputs.items[i], timeline->length,
                                   .comparable = true, .base_ms = first->ms.items[i]});
    }
  }
  rank_inputs(&row);
  check_time(&row);
  return row;
}

// "RATIO TEXT", or "" for no step. The check settles only whether its second side is slower.
static const char *race_both_ways(const History *history, const Timeline *timeline,
                                  const Observation *old, const Observation *new) {
  GateRow row = race_versions(history, timeline, old, new);
  const bool reversed = !row_has_fault(&row, CHECK_TIME) &&
                        ANY(each, row.shapes, each.pairs > 0 && each.time.value < 1 / TIME_LINE);
  row = reversed ? race_versions(history, timeline, new, old) : row;
  const Finding *const finding = finding_of(row.findings, CHECK_TIME);
  if (finding == NULL) {
    return "";
  }
  const Estimate time = finding->figures->time;
  const Estimate ratio =
      reversed ? (Estimate){1 / time.value, 1 / time.high, 1 / time.low, time.rough} : time;
  return format("%f 95%% interval %s to %s on %s", ratio.value, show_change(ratio.low),
                show_change(ratio.high), finding->figures->shape);
}

static void compare_times(HistorySteps *steps, HistoryStep step, const History *history,
                          const Timeline *timeline) {
  const Observation *const old = &timeline->observations[step.before];
  const Observation *const new = &timeline->observations[step.commit];
  const uint64_t digests[] = {observation_digest(history, timeline, old->program),
                              observation_digest(history, timeline, new->program)};
  const uint64_t key = digests[0] != 0 && digests[1] != 0
                           ? digest_number(digest_number(0, digests[0]), digests[1])
                           : 0;
  const char *outcome = key != 0 ? cache_read(CACHE_SECTION, key) : NULL;
  if (outcome == NULL) {
    outcome = race_both_ways(history, timeline, old, new);
    if (key != 0) {
      cache_write(CACHE_SECTION, key, outcome);
    }
  }
  char *rest;
  step.ratio = strtod(outcome, &rest);
  if (step.ratio > 0) {
    APPEND(*steps, (HistoryStep){step.commit, step.before, CHECK_TIME, step.ratio, trim(rest)});
  }
}

// Whether every commit between the two is known to tell nothing.
static bool are_neighbours(const Timeline *timeline, size_t before, size_t commit) {
  while (++before < commit && timeline->observations[before].kind != OBSERVED_NOTHING) {
  }
  return before == commit;
}

HistorySteps steps_between(const History *history, const Timeline *timeline, size_t before,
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
             (old->program->footprint == 0 || old->program->footprint != new->program->footprint)) {
    compare_counts(&steps, step, history->inputs, old, new);
    compare_peaks(&steps, step, old, new);
    // A stretch that has changed is halved whatever its time.
    if (steps.count == 0 || are_neighbours(timeline, before, commit)) {
      compare_times(&steps, step, history, timeline);
    }
  }
  return steps;
}
