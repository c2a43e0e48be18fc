// CPU time in pairs of fresh processes. Whatever the machine is doing hits both runs of a pair.
#include "commands/regress/checks.h"
#include "measure/workload.h"

// For one round of a library's test.
static const double PATIENCE_MS = 5000;

enum { LONG_INPUT = 1 << 16, READER_FRACTION = 8 };

static const Case *choose_workload(const GateRow *row, const Costs *costs) {
  const Task *const task = row->tasks[TREE];
  const Program *const program = row->programs[BASE];
  if (program->part == PART_WHOLE) {
    return task_case(task, costs->shape, costs->length, FIRST_SEED);
  }
  // A slow reader only repeats itself on a long input.
  const bool shortened =
      program->part == PART_READER && costs->base_ms > 2 * WORKLOAD_MS && row->length > LONG_INPUT;
  const uint32_t divisor = shortened ? READER_FRACTION : 1;
  return timed_workload(task, program, costs->shape, costs->length / divisor,
                        costs->base_ms / divisor);
}

// RATIO_OPEN after a wrong answer.
static RatioTest time_round(GateRow *row, const Case *work, Costs *costs, double line) {
  Cell *sides[SIDES] = {row_cell(row, BASE, work), row_cell(row, TREE, work)};
  const Samples ratios =
      sample_ratio(sides[TREE], sides[BASE], line, 0, row_is_of_library(row) ? PATIENCE_MS : 0);
  if (note_fault(row, BASE, sides[BASE]) || note_fault(row, TREE, sides[TREE])) {
    return RATIO_OPEN;
  }
  costs->time = sequential_estimate(ratios);
  costs->pairs = ratios.count;
  const RatioTest outcome = test_ratio(ratios, line);
  costs->time_unclear = outcome == RATIO_UNCLEAR || outcome == RATIO_OPEN;
  return outcome;
}

static const char *describe_rounds(const Costs *first, const Costs *second) {
  return format("%s on %s, and %s in a second round", show_change(first->time.value), first->shape,
                show_change(second->time.value));
}

// A loss or a gain must repeat. If it does not, the second round's figures stand.
static void time_input(GateRow *row, Costs *costs, double line) {
  const Case *const work = choose_workload(row, costs);
  const RatioTest outcome = time_round(row, work, costs, line);
  const bool fell = outcome == RATIO_NOT_ABOVE && time_fell(costs->time) && !costs->minor;
  if (outcome != RATIO_ABOVE && !fell) {
    return;
  }
  Costs again = *costs;
  if (time_round(row, work, &again, line) != outcome || (fell && !time_fell(again.time))) {
    *costs = again;
    return;
  }
  costs->time_fell = fell;
  const Finding finding = {
      .check = CHECK_TIME, .text = describe_rounds(costs, &again), .costs = costs};
  if (fell) {
    row_gain(row, finding);
  } else {
    row_fault(row, finding);
  }
}

// The first few rounds show only that it is not slower. Here it matters whether it is faster.
static void look_for_gain(GateRow *row, Costs *costs) {
  const Case *const work = choose_workload(row, costs);
  Costs rounds[2] = {*costs, *costs};
  const double line = 1 - (double)GAIN_PERCENT / 100;
  if (time_round(row, work, &rounds[0], line) == RATIO_NOT_ABOVE &&
      time_round(row, work, &rounds[1], line) == RATIO_NOT_ABOVE) {
    *costs = rounds[0];
    costs->time_fell = true;
    row_gain(
        row,
        (Finding){.check = CHECK_TIME, .text = describe_rounds(costs, &rounds[1]), .costs = costs});
  }
}

// Instructions only stand in for time. So more of them are no fault on an input that got faster;
// nor on one that got no slower, if the slowest input got faster.
static void outweigh_counts(GateRow *row) {
  const Finding *const fault = finding_of(row->findings, CHECK_INSTRUCTIONS);
  if (fault == NULL || row->time_line == 0 || row_has_fault(row, CHECK_TIME)) {
    return;
  }
  const char *const text = fault->text;
  const double longest_ms = HIGHEST(double, each, row->shapes, each.base_ms);
  FOR_EACH(costs, row->shapes) {
    if (costs->pairs > 0 && !costs->time_fell &&
        costs->time.value < 1 - (double)GAIN_PERCENT / 100 && !costs->minor) {
      look_for_gain(row, costs);
    }
  }
  const bool slowest_fell = ANY(each, row->shapes, each.time_fell && each.base_ms == longest_ms);
  row->findings = FILTER(Findings, each, row->findings, each.check != CHECK_INSTRUCTIONS);
  FOR_EACH(costs, row->shapes) {
    const bool no_slower = costs->pairs > 0 && !costs->time_unclear;
    if (costs->count_fault != NULL && !costs->time_fell && !(slowest_fell && no_slower)) {
      row_fault(row,
                (Finding){.check = CHECK_INSTRUCTIONS, .text = costs->count_fault, .costs = costs});
    }
  }
  row->outweighed = row_has_fault(row, CHECK_INSTRUCTIONS) ? NULL : text;
}

// In some one of a few pairs of runs, on its slowest input.
static bool may_have_got_faster(const GateRow *row) {
  enum { PAIRS = 3 };
  const double longest_ms = HIGHEST(double, each, row->shapes, each.base_ms);
  FOR_EACH(costs,
           FILTER(CostsList, each, row->shapes, each.comparable && each.base_ms == longest_ms)) {
    const Case *const work = choose_workload(row, costs);
    Cell *sides[SIDES] = {row_cell(row, BASE, work), row_cell(row, TREE, work)};
    sides[BASE]->quota = sides[TREE]->quota = PAIRS;
    sample((Cells){.items = sides, .count = SIDES}, (Plan){0});
    const Samples ratios = paired_ratios(&sides[TREE]->record, &sides[BASE]->record);
    if (ratios.count > 0 && quantile(ratios, 0) < 1 - (double)GAIN_PERCENT / 100) {
      return true;
    }
  }
  return false;
}

// Time can only overrule instructions.
static bool has_failed_for_good(const GateRow *row) {
  if (row->suite.decisive != NULL && row->suite.verdict > VERDICT_BORDERLINE &&
      !row->base_fails_too) {
    return true;
  }
  if (row->findings.count == 1 && row_has_fault(row, CHECK_INSTRUCTIONS)) {
    return !may_have_got_faster(row);
  }
  return row->findings.count > 0;
}

// On a minor input, the loss must be as many milliseconds as would fail the slowest.
void check_time(GateRow *row) {
  if (row_is_of_library(row) && row->time_line > 0 && has_failed_for_good(row)) {
    return;
  }
  const double longest_ms = HIGHEST(double, each, row->shapes, each.base_ms);
  FOR_EACH(costs, row->shapes) {
    if (costs->comparable && row->time_line > 0 &&
        (!costs->is_extra || costs->count_fault != NULL)) {
      const double scale = costs->minor ? longest_ms / costs->base_ms : 1;
      const double start_up_ms =
          costs->start_up_rise > 0 ? START_UP_SHARE * row_limits(row, costs).cpu_ms : 0;
      time_input(row, costs, 1 + (row->time_line - 1) * scale + start_up_ms / costs->base_ms);
    }
  }
  outweigh_counts(row);
}
