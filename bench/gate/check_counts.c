// Instructions under valgrind, at two lengths: their number, and how it grows.
#include <signal.h>

#include "gate/checks.h"
#include "measure/counting.h"
#include "problem/probe.h"

// Several buffers' worth. A reader only repeats itself after that, at great cost under valgrind.
enum { READER_LENGTH = 32768 };

enum { LEAST_GROWTH_LENGTH = 10 };

// A run that failed under valgrind is tried without it, which tells whose fault that was. True if
// it has no count. The base may fail on an input that is not `needed`.
static bool lacks_count(GateRow *row, Side side, const Subject *counted, const Counts *counts,
                        bool needed) {
  const bool whole = counted->program->part == PART_WHOLE;
  row->partly_counted |= counts->several_processes;
  row->needs_timing |= counts->several_processes;
  if (counted->last.status == STATUS_OK && (counts->events[EVENT_INSTRUCTIONS] > 0 || !whole)) {
    return false;
  }
  check_undisturbed(row, &counted->last);
  const Subject *const alone = sampled(row_subject(row, side, counted->test));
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
static CountPair count(GateRow *row, const Figures *figures, uint32_t length,
                       Counts counts[SIDES]) {
  enum { MOST_VALUES_AN_INSTRUCTION = 64 };
  const Case *const work =
      workload_for(row->tasks[TREE], row->programs[TREE], figures->shape, length, 1, 1);
  const Counting countings[SIDES] = {
      count_start(row->tasks[TREE], row->programs[BASE], row_case(row, BASE, work), false,
                  figures->longest_ms),
      count_start(row->tasks[TREE], row->programs[TREE], work, false, figures->longest_ms)};
  CountPair pair = {.length = length};
  bool failed = false;
  for (Side side = BASE; side < SIDES; side++) {
    const Subject run = {.program = row->programs[side],
                         .test = work,
                         .last = count_finish(countings[side], &counts[side])};
    failed |= lacks_count(row, side, &run, &counts[side],
                          figures->comparable && figures->large.length == 0);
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

static const char *describe_growth(const Figures *figures) {
  const double now = growth_exponent(figures->small, figures->large, TREE);
  return format("%sgrows as N^%.2f on %s, was N^%.2f (from N = %s to %s)",
                now > 1.6 && now < 2.4 ? "turned quadratic: it " : "", now, figures->shape,
                growth_exponent(figures->small, figures->large, BASE),
                show_count(figures->small.length), show_count(figures->large.length));
}

static uint64_t harmless_start_up(const GateRow *row, const Counts counts[SIDES]) {
  double outside[SIDES];
  for (Side side = BASE; side < SIDES; side++) {
    // A solver of ours links nothing but libc, so all that it does is its own doing.
    if (counts[side].in_main == 0 || counts[side].several_processes ||
        row->programs[side]->terminates) {
      return 0;
    }
    outside[side] = (double)counts[side].events[EVENT_INSTRUCTIONS] - (double)counts[side].in_main;
  }
  const double rise = outside[TREE] - outside[BASE];
  const double most = START_UP_SHARE * row->tasks[TREE]->outline.limits.cpu_ms * INSTRUCTIONS_A_MS;
  return rise > START_UP_NOISE && rise <= most ? (uint64_t)rise : 0;
}

static void count_input(GateRow *row, Figures *figures) {
  if (row->countable && (figures->count_length > 0 || figures->comparable)) {
    const bool capped =
        row->programs[TREE]->part == PART_READER && figures->count_length > READER_LENGTH;
    Counts counts[SIDES] = {0};
    figures->large = count(row, figures, capped ? READER_LENGTH : figures->count_length, counts);
    figures->start_up_rise = harmless_start_up(row, counts);
    figures->grown_functions = grown_functions(counts);
  }
}

// Growth is shown for the timing shape, and can fail only where instructions did.
static void check_growth(GateRow *row, Figures *figures, bool rose) {
  const uint32_t length = row_small_length(row);
  if (find_named(NAMED(row->tasks[TREE]->outline.shapes), figures->shape) != NULL &&
      length >= LEAST_GROWTH_LENGTH && length < figures->large.length &&
      (figures == row->shapes.items || rose)) {
    figures->small = count(row, figures, length, (Counts[SIDES]){0});
  }
  if (rose && figures->small.length > 0 && growth_steepened(figures->small, figures->large)) {
    row_fault(row, (Finding){CHECK_GROWTH, describe_growth(figures), figures});
  }
}

static void judge_count(GateRow *row, Figures *figures, uint64_t highest) {
  const CountPair own = figures->large;
  const int64_t rise =
      (int64_t)(own.instructions[TREE] - own.instructions[BASE] - figures->start_up_rise);
  if (own.instructions[TREE] == 0 ||
      (llabs(rise) < START_UP_NOISE && row->programs[TREE]->part == PART_WHOLE)) {
    return;
  }
  const uint64_t before = figures->minor ? highest : own.instructions[BASE];
  const CountPair judged = {own.length, {before, before + (uint64_t)rise}};
  const char *const change =
      format("%s on %s, from %s to %s", show_change(count_ratio(own)), figures->shape,
             show_count(own.instructions[BASE]), show_count(own.instructions[TREE]));
  if (instructions_rose(judged)) {
    figures->count_fault = format("%s, in %s", change, figures->grown_functions);
    row_fault(row, (Finding){CHECK_INSTRUCTIONS, figures->count_fault, figures});
  } else if (instructions_fell(judged)) {
    row_gain(row, (Finding){CHECK_INSTRUCTIONS, change, figures});
  }
  check_growth(row, figures, instructions_rose(judged));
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
  const uint64_t highest = HIGHEST(uint64_t, each, row->shapes, each.large.instructions[BASE]);
  for (size_t i = 0; i < row->shapes.count && !has_error(error); i++) {
    judge_count(row, &row->shapes.items[i], highest);
  }
}
