// Instructions under valgrind, at two lengths: their number, and how it grows.
#include <math.h>
#include <signal.h>

#include "commands/regress/checks.h"
#include "commands/regress/count_change.h"
#include "commands/regress/shared_code.h"
#include "load/language/reach.h"
#include "measure/counting.h"
#include "model/probe.h"

// Several buffers' worth. A reader only repeats itself after that, at great cost under valgrind.
enum { READER_LENGTH = 32768 };

enum { LEAST_GROWTH_LENGTH = 10 };

// For counting a library's test again and again, if its count varies. It is timed after that.
static const double REPEATS_SECONDS = 20;

// A run that failed under valgrind is tried without it, which tells whose fault that was. True if
// it has no count. The base may fail on an input that is not `needed`.
static bool lacks_count(GateRow *row, Side side, const CountJob *job, bool needed) {
  const bool can_be_timed = !is_solver_part(job->program);
  const Cell counted = {.program = job->program, .test = job->test, .last = job->trial};
  row->partly_counted |= job->counts.several_processes;
  row->needs_timing |= job->counts.several_processes;
  if (job->trial.status == STATUS_OK && (counted_instructions(job) > 0 || !can_be_timed)) {
    return false;
  }
  check_undisturbed(row, &job->trial);
  const Cell *const alone = sampled(row_cell(row, side, job->test));
  if (alone->last.status != STATUS_OK) {
    return (side == BASE && !needed) || note_fault(row, side, alone);
  }
  if (can_be_timed) {
    row->countable = false;
    row->needs_timing = true;
    return true;
  }
  if (job->trial.signal == SIGILL) {
    set_error(row->tasks[TREE]->error,
              "cannot count %s in %s: valgrind %s\nvalgrind cannot run AVX-512: such code must "
              "declare its need in its table, and CFLAGS must not hold -march=native.",
              row->name, row->tasks[side]->version, job->trial.complaint);
  }
  return note_fault(row, side, &counted);
}

// One job for each side, in their order.
static void add_jobs(CountJobs *jobs, const GateRow *row, const Costs *costs, uint32_t length) {
  const Task *const task = row->tasks[TREE];
  const Case *const work = workload_for(task, row->programs[TREE], costs->shape, length, 1, 1);
  for (Side side = BASE; side < SIDES; side++) {
    APPEND(*jobs, (CountJob){.task = task,
                             .program = row->with_lines[side] != NULL ? row->with_lines[side]
                                                                      : row->programs[side],
                             .lists_addresses = row->with_lines[side] != NULL,
                             .test = row_case(row, side, work),
                             .native_ms = costs->longest_ms});
  }
}

// A part's work is found by the name of a function, which a build may have lost.
static void check_plausible(const GateRow *row, Side side, const CountJob *job, uint32_t length) {
  enum { MOST_VALUES_AN_INSTRUCTION = 64 };
  if (is_solver_part(job->program) &&
      counted_instructions(job) <= length / MOST_VALUES_AN_INSTRUCTION) {
    set_error(row->tasks[TREE]->error,
              "valgrind counted %s instructions for %s in %s, which cannot be its work\n"
              "The probe must keep its symbol " PROBE_FUNCTION
              " (no -s in CFLAGS or LDFLAGS), and there must be room in TMPDIR.",
              show_count(counted_instructions(job)), row->name, row->tasks[side]->version);
  }
}

// Of two jobs that have run. A wrong answer gets no count.
static CountPair pair_of(GateRow *row, const Costs *costs, uint32_t length,
                         const CountJob jobs[SIDES]) {
  CountPair pair = {.length = length};
  bool failed = false;
  for (Side side = BASE; side < SIDES; side++) {
    failed |= lacks_count(row, side, &jobs[side], costs->comparable && costs->large.length == 0);
    pair.instructions[side] = counted_instructions(&jobs[side]);
    if (!failed) {
      check_plausible(row, side, &jobs[side], length);
    }
  }
  return failed || has_error(row->tasks[TREE]->error) ? (CountPair){0} : pair;
}

static void add_library_count(const GateRow *row, Costs *costs, CountPair whole,
                              const CountJob jobs[SIDES]) {
  if (row->with_lines[TREE] == NULL || whole.instructions[TREE] == 0 ||
      whole.length != costs->large.length) {
    return;
  }
  const Work work[SIDES] = {work_of(&jobs[BASE]), work_of(&jobs[TREE])};
  if (costs->library_counts.count == 0) {
    costs->work[BASE] = work[BASE];
    costs->work[TREE] = work[TREE];
  }
  APPEND(costs->library_counts, library_pair(work, whole.length));
}

static CountPair count(GateRow *row, Costs *costs, uint32_t length) {
  CountJobs jobs = {0};
  add_jobs(&jobs, row, costs, length);
  count_all(jobs);
  const CountPair pair = pair_of(row, costs, length, jobs.items);
  add_library_count(row, costs, pair, jobs.items);
  return pair;
}

// Those with at least a tenth of the largest rise, largest first.
static const char *grown_functions(const CountJob jobs[SIDES]) {
  enum { SHOWN = 3 };
  LIST_OF(FunctionCount) rises = {0};
  FOR_EACH(now, jobs[TREE].counts.functions) {
    const FunctionCount *const known = find_named(NAMED(jobs[BASE].counts.functions), now->name);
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

static uint64_t harmless_start_up(const GateRow *row, const Costs *costs,
                                  const CountJob jobs[SIDES]) {
  if (jobs[TREE].counts.several_processes) { // to start another is a program's own doing
    return 0;
  }
  const uint64_t *const all = costs->large.instructions;
  const double rise = fmin((double)jobs[TREE].counts.start_up - (double)jobs[BASE].counts.start_up,
                           (double)all[TREE] - (double)all[BASE]);
  const double most = START_UP_SHARE * row_limits(row, costs).cpu_ms * INSTRUCTIONS_A_MS;
  return rise > START_UP_NOISE && rise <= most ? (uint64_t)rise : 0;
}

static uint32_t counted_length(const GateRow *row, const Costs *costs) {
  return row->programs[TREE]->part == PART_READER ? SMALLER(costs->count_length, READER_LENGTH)
                                                  : costs->count_length;
}

// Counts do not depend on what else runs, so all the inputs and both sides share the pool.
static void count_inputs(GateRow *row, bool extra) {
  LIST_OF(Costs *) inputs = {0};
  CountJobs jobs = {0};
  FOR_EACH(costs, row->shapes) {
    if (row->countable && !costs->is_too_long && costs->is_extra == extra &&
        (costs->count_length > 0 || costs->comparable)) {
      APPEND(inputs, costs);
      add_jobs(&jobs, row, costs, counted_length(row, costs));
    }
  }
  count_all(jobs);
  for (size_t i = 0; i < inputs.count && row->countable && !has_error(row->tasks[TREE]->error);
       i++) {
    Costs *const costs = inputs.items[i];
    const CountJob *const sides = &jobs.items[SIDES * i];
    costs->large = pair_of(row, costs, counted_length(row, costs), sides);
    costs->start_up_rise = harmless_start_up(row, costs, sides);
    costs->library_counts = (CountPairs){0};
    add_library_count(row, costs, costs->large, sides);
    const char *const with_files =
        costs->library_counts.count > 0 ? describe_risen_functions(row, costs) : NULL;
    costs->grown_functions = with_files != NULL ? with_files : grown_functions(sides);
  }
}

// Growth is shown for the timing shape, and can fail only where instructions did.
static void check_growth(GateRow *row, Costs *costs, bool rose) {
  const uint32_t length = row_small_length(row);
  if (find_named(NAMED(row->tasks[TREE]->outline.shapes), costs->shape) != NULL &&
      length >= LEAST_GROWTH_LENGTH && length < costs->large.length &&
      (costs == row->shapes.items || rose)) {
    costs->small = count(row, costs, length);
  }
  if (rose && costs->small.length > 0 && growth_steepened(costs->small, costs->large)) {
    row_fault(row,
              (Finding){.check = CHECK_GROWTH, .text = describe_growth(costs), .costs = costs});
  }
}

typedef struct CountedInput {
  GateRow *row;
  Costs *costs;
  double deadline;       // or 0
  size_t library_counts; // that have been used
} CountedInput;

static CountPair count_again(void *context) {
  const CountedInput *const input = context;
  const bool is_late = input->deadline > 0 && seconds_now() > input->deadline;
  return is_late ? (CountPair){0} : count(input->row, input->costs, input->costs->large.length);
}

// Those that were taken for the whole program serve first.
static CountPair count_library_again(void *context) {
  CountedInput *const input = context;
  const CountPairs *const known = &input->costs->library_counts;
  if (input->library_counts == known->count) {
    count_again(context);
  }
  return input->library_counts < known->count ? known->items[input->library_counts++]
                                              : (CountPair){0};
}

static const char *describe_counts(const Costs *costs) {
  const CountPair pair = costs->large;
  const size_t runs = costs->series.instructions[BASE].count;
  return format("%s on %s, from %s to %s%s", show_change(count_ratio(pair)), costs->shape,
                show_count(pair.instructions[BASE]), show_count(pair.instructions[TREE]),
                series_varies(&costs->series) ? format(" (the means of %zu runs)", runs) : "");
}

// True if it rose.
static bool judge_library_count(CountedInput *input) {
  Costs *const costs = input->costs;
  if (costs->library_counts.count == 0 || costs->library_counts.items[0].instructions[BASE] == 0) {
    return false;
  }
  const CountPair first = count_library_again(input);
  const double least =
      fmax(LEAST_LIBRARY_SHARE * (double)costs->large.instructions[BASE], START_UP_NOISE);
  const CountQuestion question = {
      .allowed_rise = fmax((double)first.instructions[BASE] * LIBRARY_PERCENT / 100, least),
      .allowed_fall = INFINITY,
      .count_again = count_library_again,
      .context = input};
  CountSeries series;
  if (settle_count(first, question, &series) != COUNT_ROSE) {
    return false;
  }
  const CountPair mean = {.instructions = {series_mean(&series, BASE), series_mean(&series, TREE)}};
  costs->count_fault =
      format("%s in shared code on %s, from %s to %s without reading and writing (%s for the whole "
             "program), in %s",
             show_change(count_ratio(mean)), costs->shape, show_count(mean.instructions[BASE]),
             show_count(mean.instructions[TREE]), show_change(count_ratio(costs->large)),
             costs->grown_functions);
  return true;
}

// `before` is the count that a change is measured against.
static void judge_count(GateRow *row, Costs *costs, double before, bool must_repeat) {
  CountedInput input = {.row = row,
                        .costs = costs,
                        .deadline = row_is_of_library(row) ? seconds_now() + REPEATS_SECONDS : 0};
  const bool is_minor = (double)costs->large.instructions[BASE] < MINOR_SHARE * before;
  const double noise = row->programs[TREE]->part == PART_WHOLE ? START_UP_NOISE : 0;
  const CountQuestion question = {.allowed_rise = (double)costs->start_up_rise +
                                                  fmax(before * INSTRUCTION_PERCENT / 100, noise),
                                  .allowed_fall = fmax(before * GAIN_PERCENT / 100, noise),
                                  .must_repeat = must_repeat,
                                  .count_again = count_again,
                                  .context = &input};
  const CountChange change = settle_count(costs->large, question, &costs->series);
  for (Side side = BASE; side < SIDES; side++) {
    costs->large.instructions[side] = series_mean(&costs->series, side);
  }
  if (change == COUNT_ROSE) {
    costs->count_fault = format("%s, in %s", describe_counts(costs), costs->grown_functions);
  }
  if (change == COUNT_ROSE || (change == COUNT_SAME && !is_minor && judge_library_count(&input))) {
    row_fault(row,
              (Finding){.check = CHECK_INSTRUCTIONS, .text = costs->count_fault, .costs = costs});
  } else if (change == COUNT_FELL) {
    row_gain(row, (Finding){
                      .check = CHECK_INSTRUCTIONS, .text = describe_counts(costs), .costs = costs});
  } else if (change != COUNT_SAME) {
    costs->count_unclear = row->partly_counted = row->needs_timing = true;
  }
  check_growth(row, costs, change == COUNT_ROSE);
}

// The costliest input is always counted again; and if some count varies, so is every input.
static void judge_counts(GateRow *row, bool extra) {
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
    if (costs->is_extra == extra) {
      judge_count(row, costs, (double)scale->large.instructions[BASE],
                  varies || (i == 0 && !extra));
    }
    varies |= series_varies(&costs->series);
  }
}

// Only lines can tell shared code from the rest, since the compiler mixes the two.
static void build_with_lines(GateRow *row) {
  if (!row->countable || row->programs[TREE]->part != PART_WHOLE ||
      !ANY(each, row->shapes, each.comparable && !each.is_too_long) ||
      shared_files(row->tasks[TREE], row->programs[TREE]).count == 0) {
    return;
  }
  const Program *twins[SIDES];
  for (Side side = BASE; side < SIDES; side++) {
    twins[side] = rebuilt_with_lines(row->tasks[side], row->programs[side]);
    if (twins[side] == row->programs[side]) {
      return;
    }
  }
  row->with_lines[BASE] = twins[BASE];
  row->with_lines[TREE] = twins[TREE];
  progress_stage(format("measuring %s", printable(row->name)));
}

// A case may use only some of a library's operations, so one case alone cannot clear a change.
static void count_other_kinds(GateRow *row) {
  const size_t first = row->shapes.count;
  add_other_kinds(row, misses_changed_code(row));
  for (size_t i = first; i < row->shapes.count; i++) {
    compare_answers(row, &row->shapes.items[i]);
  }
  count_inputs(row, true);
  rank_inputs(row);
  judge_counts(row, true);
}

void check_counts(GateRow *row) {
  if (row->shapes.count == 0) {
    return;
  }
  build_with_lines(row);
  count_inputs(row, false);
  rank_inputs(row);
  judge_counts(row, false);
  if (row->other_kinds.count > 0 && row->countable && row->findings.count == 0) {
    count_other_kinds(row);
  }
}
