// What differs between two observations of a program. The lines are the gate's, in both directions.
#include <math.h>
#include <string.h>

#include "commands/history/history.h"
#include "commands/regress/count_change.h"
#include "measure/counting.h"
#include "model/probe.h"

// Two versions of a program that are being compared.
typedef struct Versions {
  const History *history;
  Timeline *timeline;
  const Observation *old;
  const Observation *new;
  size_t input; // that is being counted
  Error error;  // a fault in their runs is no error of the history's
} Versions;

// Each gives "RATIO TEXT", or "" for no step.
typedef const char *Comparing(Versions *versions);

// Side by side, so that programs that go by the clock's second get the same seed.
static CountPair count_again(void *context) {
  Versions *const versions = context;
  const History *const history = versions->history;
  const Observation *const sides[SIDES] = {versions->old, versions->new};
  const Case *const work =
      workload_for(history->task, versions->new->program, history->inputs.items[versions->input],
                   versions->timeline->length, 1, 1);
  CountJob jobs[SIDES];
  for (Side side = BASE; side < SIDES; side++) {
    jobs[side] = (CountJob){.task = history->task,
                            .program = sides[side]->program,
                            .test = work,
                            .native_ms = sides[side]->ms.items[versions->input]};
  }
  count_all((CountJobs){.items = jobs, .count = SIDES});
  CountPair pair = {0};
  for (Side side = BASE; side < SIDES; side++) {
    const Trial *const trial = &jobs[side].trial;
    pair.instructions[side] = counted_instructions(&jobs[side]);
    if (pair.instructions[side] == 0) {
      set_error(&versions->error, "under valgrind, on %s it %s", work->name,
                trial->status == STATUS_OK ? "left no count" : trial->complaint);
    }
  }
  return pair;
}

static bool count_changed(Versions *versions, size_t input, CountSeries *series) {
  const Observation *const old = versions->old;
  const Observation *const new = versions->new;
  const double own = old->instructions.items[input];
  const double highest = (double)observation_instructions(old);
  const double before = own < MINOR_SHARE * highest ? highest : own;
  const double line = 1 + (double)INSTRUCTION_PERCENT / 100;
  const CountPair first = {
      .instructions = {(uint64_t)own, (uint64_t) new->instructions.items[input]}};
  const double noise = is_own_kernel(new->program) ? 0 : START_UP_NOISE;
  const CountQuestion question = {.allowed_rise = fmax(before * (line - 1), noise),
                                  .allowed_fall = fmax(before * (1 - 1 / line), noise),
                                  .must_repeat = old->count_varies || new->count_varies,
                                  .count_again = count_again,
                                  .context = versions};
  versions->input = input;
  const CountChange change = settle_count(first, question, series);
  return change == COUNT_ROSE || change == COUNT_FELL;
}

// Of the inputs on which it changed, the one with the most instructions between the two.
static const char *compare_counts(Versions *versions) {
  const char *outcome = "";
  double largest = 0;
  const size_t inputs =
      SMALLER(versions->old->instructions.count, versions->new->instructions.count);
  for (size_t i = 0; i < inputs && !has_error(&versions->error); i++) {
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

static void compare_peaks(HistorySteps *steps, HistoryStep step, const Observation *old,
                          const Observation *new) {
  const double before = (double)old->peak_kib;
  const double line = memory_line_kib(old->peak_kib, old->instructions.count > 0);
  if (before > 0 && fabs((double)new->peak_kib - before) > line) {
    APPEND(*steps, (HistoryStep){.commit = step.commit,
                                 .before = step.before,
                                 .of = CHECK_MEMORY,
                                 .ratio = (double)new->peak_kib / before,
                                 .text = format("%s to %s", show_kib(old->peak_kib),
                                                show_kib(new->peak_kib))});
  }
}

// The gate's time check, of `second` against `first`.
static GateRow race_versions(Versions *versions, const Observation *first,
                             const Observation *second) {
  const History *const history = versions->history;
  const Timeline *const timeline = versions->timeline;
  Task *const task = NEW(Task, *history->task);
  task->error = &versions->error;
  GateRow row = {.name = timeline->name,
                 .tasks = {task, task},
                 .programs = {first->program, second->program},
                 .length = timeline->length,
                 .time_line = TIME_LINE};
  // An edit may slow down just one of the other inputs, which is then that side's slowest.
  for (size_t i = 0; i < history->all_inputs.count; i++) {
    if (i < history->inputs.count || first->ms.items[i] == quantile(first->ms, 1) ||
        second->ms.items[i] == quantile(second->ms, 1)) {
      APPEND(row.shapes, (Costs){.shape = history->all_inputs.items[i],
                                 .length = timeline->length,
                                 .comparable = true,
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
  const bool seems_faster =
      ANY(each, row.shapes, each.pairs > 0 && each.time.value < 1 / TIME_LINE);
  const bool reversed = seems_faster && !row_has_fault(&row, CHECK_TIME);
  if (reversed) {
    row = race_versions(versions, versions->new, versions->old);
  }
  const Finding *const finding = finding_of(row.findings, CHECK_TIME);
  if (finding == NULL) {
    return "";
  }
  const Estimate time = finding->costs->time;
  const Estimate ratio = reversed ? (Estimate){.value = 1 / time.value,
                                               .low = 1 / time.high,
                                               .high = 1 / time.low,
                                               .rough = time.rough}
                                  : time;
  return format("%f 95%% interval %s to %s on %s", ratio.value,
                show_change_like(ratio.low, ratio.value), show_change_like(ratio.high, ratio.value),
                finding->costs->shape);
}

// For the store; or 0 if the outcome may not hold in another run.
static uint64_t lasting_key(const Versions *versions, Check check) {
  const History *const history = versions->history;
  const uint64_t old = observation_digest(history, versions->timeline, versions->old->program);
  const uint64_t new = observation_digest(history, versions->timeline, versions->new->program);
  if (old == 0 || new == 0 || versions->old->disturbed || versions->new->disturbed) {
    return 0;
  }
  return digest_number(digest_number(digest_number(0, check), old), new);
}

static const char *known_outcome(const Versions *versions, uint64_t key) {
  FOR_EACH(known, versions->timeline->outcomes) {
    if (known->key == key) {
      return known->text;
    }
  }
  return recall_text(versions->history, key);
}

// One in which a run failed, as when it is killed, is tried once more, and is not remembered if it
// fails again.
static const char *outcome_of(Versions *versions, Check check, Comparing *comparing) {
  const uint64_t key = lasting_key(versions, check);
  const char *outcome = known_outcome(versions, key);
  if (outcome != NULL) {
    return outcome;
  }
  outcome = comparing(versions);
  if (has_error(&versions->error)) {
    versions->error = (Error){0};
    outcome = comparing(versions);
  }
  if (key != 0 && !has_error(&versions->error)) {
    APPEND(versions->timeline->outcomes, (KnownOutcome){key, outcome});
    keep_text(versions->history, key, outcome);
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
    const char *const before_input = strstr(step.text, " on ");
    step.input = before_input != NULL ? before_input + strlen(" on ") : NULL;
    APPEND(*steps, step);
  }
}

// Whether every commit between the two is known to tell nothing.
static bool are_neighbours(const Timeline *timeline, size_t before, size_t commit) {
  while (++before < commit && timeline->observations[before].kind != OBSERVED_NOTHING) {
  }
  return before == commit;
}

static HistoryStep change_of_kind(HistoryStep step, const Observation *old,
                                  const Observation *new) {
  const bool of_answer = old->kind == OBSERVED_WRONG || new->kind == OBSERVED_WRONG;
  step.of = of_answer ? CHECK_ANSWER : CHECK_TIME;
  step.text = new->detail;
  if (new->kind == OBSERVED_MEASURED) {
    step.text = of_answer ? "it is right now" : "it finishes now";
  }
  return step;
}

HistorySteps steps_between(const History *history, Timeline *timeline, size_t before,
                           size_t commit) {
  const Observation *const old = &timeline->observations[before];
  const Observation *const new = &timeline->observations[commit];
  const HistoryStep step = {.commit = commit, .before = before, .ratio = NAN};
  HistorySteps steps = {0};
  if (old->kind != new->kind) {
    APPEND(steps, change_of_kind(step, old, new));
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
