// Instructions under valgrind, at two lengths: their number, and how it grows.
#include <math.h>
#include <signal.h>

#include "commands/regress/checks.h"
#include "measure/counting.h"
#include "model/probe.h"

// Several buffers' worth. A reader only repeats itself after that, at great cost under valgrind.
enum { READER_LENGTH = 32768 };

enum { LEAST_GROWTH_LENGTH = 10 };

// A run that failed under valgrind is tried without it, which tells whose fault that was. True if
// it has no count. The base may fail on an input that is not `needed`.
static bool lacks_count(GateRow *row, Side side, const Cell *counted, const Counts *counts,
                        bool needed) {
  const bool whole = counted->program->part == PART_WHOLE;
  row->partly_counted |= counts->several_processes;
  row->needs_timing |= counts->several_processes;
  if (counted->last.status == STATUS_OK && (counts->events[EVENT_INSTRUCTIONS] > 0 || !whole)) {
    return false;
  }
  check_undisturbed(row, &counted->last);
  const Cell *const alone = sampled(row_cell(row, side, counted->test));
  if (alone->last.status != STATUS_OK) {
    return (side == BASE && !needed) || note_fault(row, side, alone);
  }
  if (whole) { // it is timed instead
    row->countable = false;
    row->needs_timing = true;
    return true;
  }
  if (counted->last.signal == SIGILL) {
    set_error(row->tasks[TREE]->error,
              "cannot count %s in %s: valgrind %s\nvalgrind cannot run AVX-512: such code must "
              "declare its need in its table, and CFLAGS must not hold -march=native.",
              row->name, row->tasks[side]->version, counted->last.complaint);
  }
  return note_fault(row, side, counted);
}

// Counts do not depend on what else runs, so the two sides go at once. A wrong answer gets none.
static CountPair count(GateRow *row, const Costs *costs, uint32_t length, Counts counts[SIDES]) {
  enum { MOST_VALUES_AN_INSTRUCTION = 64 };
  const Case *const work =
      workload_for(row->tasks[TREE], row->programs[TREE], costs->shape, length, 1, 1);
  const Counting countings[SIDES] = {
      count_start(row->tasks[TREE], row->programs[BASE], row_case(row, BASE, work), false,
                  costs->longest_ms),
      count_start(row->tasks[TREE], row->programs[TREE], work, false, costs->longest_ms)};
  CountPair pair = {.length = length};
  bool failed = false;
  for (Side side = BASE; side < SIDES; side++) {
    const Cell run = {.program = row->programs[side],
                      .test = work,
                      .last = count_finish(countings[side], &counts[side])};
    failed |=
        lacks_count(row, side, &run, &counts[side], costs->comparable && costs->large.length == 0);
    pair.instructions[side] = counts[side].events[EVENT_INSTRUCTIONS];
    if (!failed && run.program->terminates &&
        pair.instructions[side] <= length / MOST_VALUES_AN_INSTRUCTION) {
      set_error(row->tasks[TREE]->error,
                "valgrind counted %s instructions for %s in %s, which cannot be its work\n"
                "The probe must keep its symbol " PROBE_FUNCTION
                " (no -s in CFLAGS or LDFLAGS), and there must be room in TMPDIR.",
                show_count(pair.instructions[side]), row->name, row->tasks[side]->version);
    }
  }
  return failed ? (CountPair){0} : pair;
}

// Those with at least a tenth of the largest rise, largest first.
static const char *grown_functions(const Counts counts[SIDES]) {
  enum { SHOWN = 3 };
  LIST_OF(FunctionCount) rises = {0};
  FOR_EACH(now, counts[TREE].functions) {
    const FunctionCount *const known = find_named(NAMED(counts[BASE].functions), now->name);
    const uint64_t before = known != NULL ? known->events[EVENT_INSTRUCTIONS] : 0;
    if (now->events[EVENT_INSTRUCTIONS] > before) {
      APPEND(rises, (FunctionCount){now->name, {now->events[EVENT_INSTRUCTIONS] - before}});
    }
  }
  SORT_BY(rise, rises, -(double)rise.events[EVENT_INSTRUCTIONS]);
  Words named = {0};
  FOR_EACH(rise, rises) {
    if (named.count < SHOWN &&
        rise->events[EVENT_INSTRUCTIONS] >= rises.items->events[EVENT_INSTRUCTIONS] / 10) {
      APPEND(named, format("%s (+%s)", rise->name, show_count(rise->events[EVENT_INSTRUCTIONS])));
    }
  }
  return join(named, ", ");
}

static const char *describe_growth(const Costs *costs) {
  const double now = growth_exponent(costs->small, costs->large, TREE);
  return format("%sgrows as N^%.2f on %s, was N^%.2f (from N = %s to %s)",
                now > 1.6 && now < 2.4 ? "turned quadratic: it " : "", now, costs->shape,
                growth_exponent(costs->small, costs->large, BASE), show_count(costs->small.length),
                show_count(costs->large.length));
}

static uint64_t harmless_start_up(const GateRow *row, CountPair pair, const Counts counts[SIDES]) {
  // A solver of ours links nothing but libc, and to start another process is a program's own doing.
  if (row->programs[TREE]->terminates || counts[TREE].several_processes) {
    return 0;
  }
  const double rise = fmin((double)counts[TREE].start_up - (double)counts[BASE].start_up,
                           (double)pair.instructions[TREE] - (double)pair.instructions[BASE]);
  const double most = START_UP_SHARE * row->tasks[TREE]->outline.limits.cpu_ms * INSTRUCTIONS_A_MS;
  return rise > START_UP_NOISE && rise <= most ? (uint64_t)rise : 0;
}

static void count_input(GateRow *row, Costs *costs) {
  if (row->countable && (costs->count_length > 0 || costs->comparable)) {
    const bool capped =
        row->programs[TREE]->part == PART_READER && costs->count_length > READER_LENGTH;
    Counts counts[SIDES] = {0};
    costs->large = count(row, costs, capped ? READER_LENGTH : costs->count_length, counts);
    costs->start_up_rise = harmless_start_up(row, costs->large, counts);
    costs->grown_functions = grown_functions(counts);
  }
}

// Growth is shown for the timing shape, and can fail only where instructions did.
static void check_growth(GateRow *row, Costs *costs, bool rose) {
  const uint32_t length = row_small_length(row);
  if (find_named(NAMED(row->tasks[TREE]->outline.shapes), costs->shape) != NULL &&
      length >= LEAST_GROWTH_LENGTH && length < costs->large.length &&
      (costs == row->shapes.items || rose)) {
    costs->small = count(row, costs, length, (Counts[SIDES]){0});
  }
  if (rose && costs->small.length > 0 && growth_steepened(costs->small, costs->large)) {
    row_fault(row, (Finding){CHECK_GROWTH, describe_growth(costs), costs});
  }
}

// Counts it again until it is known whether it rose by more than `allowed`. RATIO_OPEN if a run
// failed.
static RatioTest settle_count(GateRow *row, Costs *costs, double allowed) {
  CountSeries *const series = &costs->series;
  while (test_rise(series, allowed) == RATIO_OPEN) {
    const CountPair pair = count(row, costs, costs->large.length, (Counts[SIDES]){0});
    if (pair.instructions[TREE] == 0 || has_error(row->tasks[TREE]->error)) {
      return RATIO_OPEN;
    }
    series_add(series, pair);
  }
  for (Side side = BASE; side < SIDES; side++) {
    costs->large.instructions[side] = series_mean(series, side);
  }
  return test_rise(series, allowed);
}

static const char *describe_counts(const Costs *costs) {
  const CountPair pair = costs->large;
  const size_t runs = costs->series.instructions[BASE].count;
  return format("%s on %s, from %s to %s%s", show_change(count_ratio(pair)), costs->shape,
                show_count(pair.instructions[BASE]), show_count(pair.instructions[TREE]),
                series_varies(&costs->series) ? format(" (the means of %zu runs)", runs) : "");
}

// `before` is the count that a change is measured against.
static void judge_count(GateRow *row, Costs *costs, double before, bool must_repeat) {
  const double noise = row->programs[TREE]->part == PART_WHOLE ? START_UP_NOISE : 0;
  const double allowed =
      (double)costs->start_up_rise + fmax(before * INSTRUCTION_PERCENT / 100, noise);
  const double gain = fmax(before * GAIN_PERCENT / 100, noise);
  costs->series = (CountSeries){0};
  series_add(&costs->series, costs->large);
  const double first_rise = series_rise(&costs->series).value;
  RatioTest outcome = RATIO_NOT_ABOVE;
  if (must_repeat || first_rise > allowed || first_rise < -gain) {
    outcome = settle_count(row, costs, allowed);
  }
  if (outcome == RATIO_ABOVE) {
    costs->count_fault = format("%s, in %s", describe_counts(costs), costs->grown_functions);
    row_fault(row, (Finding){CHECK_INSTRUCTIONS, costs->count_fault, costs});
  } else if (outcome != RATIO_NOT_ABOVE) {
    costs->count_unclear = row->partly_counted = row->needs_timing = true;
  } else if (series_rise(&costs->series).high < -gain) {
    row_gain(row, (Finding){CHECK_INSTRUCTIONS, describe_counts(costs), costs});
  }
  check_growth(row, costs, outcome == RATIO_ABOVE);
}

// Any change is counted again. So is the costliest input, since luck can also hide a loss; and if
// some count varies, so is every input. Our own solvers use no chance.
static void judge_counts(GateRow *row) {
  const Error *const error = row->tasks[TREE]->error;
  LIST_OF(Costs *) counted = {0};
  FOR_EACH(costs, row->shapes) {
    if (costs->large.instructions[TREE] > 0) {
      APPEND(counted, costs);
    }
  }
  SORT_BY(costs, counted, -(double)costs->large.instructions[BASE]);
  bool varies = false;
  for (size_t i = 0; i < counted.count && !has_error(error); i++) {
    Costs *const costs = counted.items[i];
    const Costs *const scale = costs->minor ? counted.items[0] : costs;
    judge_count(row, costs, (double)scale->large.instructions[BASE],
                varies || (i == 0 && !row->programs[TREE]->terminates));
    varies |= series_varies(&costs->series);
  }
}

void check_counts(GateRow *row) {
  if (row->shapes.count == 0) {
    return;
  }
  const Error *const error = row->tasks[TREE]->error;
  for (size_t i = 0; i < row->shapes.count && !has_error(error); i++) {
    count_input(row, &row->shapes.items[i]);
  }
  rank_inputs(row);
  judge_counts(row);
}
