// CPU time in pairs of fresh processes. Whatever the machine is doing hits both runs of a pair.
#include "gate/checks.h"
#include "measure/workload.h"

enum { LONG_INPUT = 1 << 16, READER_FRACTION = 8 };

static const Case *choose_workload(const GateRow *row, const Figures *figures) {
  const Task *const task = row->tasks[TREE];
  const Program *const program = row->programs[BASE];
  if (program->part == PART_WHOLE) {
    return task_case(task, figures->shape, row->length, FIRST_SEED);
  }
  // A slow reader only repeats itself on a long input.
  const bool shortened = program->part == PART_READER && figures->base_ms > 2 * WORKLOAD_MS &&
                         row->length > LONG_INPUT;
  const uint32_t divisor = shortened ? READER_FRACTION : 1;
  return timed_workload(task, program, figures->shape, row->length / divisor,
                        figures->base_ms / divisor);
}

// RATIO_OPEN after a wrong answer.
static RatioTest time_round(GateRow *row, const Case *work, Figures *figures) {
  Subject *sides[SIDES] = {row_subject(row, BASE, work), row_subject(row, TREE, work)};
  const Samples ratios = sample_ratio(sides[TREE], sides[BASE], TIME_LINE, 0);
  if (note_fault(row, BASE, sides[BASE]) || note_fault(row, TREE, sides[TREE])) {
    return RATIO_OPEN;
  }
  figures->time = sequential_estimate(ratios);
  figures->pairs = ratios.count;
  figures->time_unclear = test_slowdown(ratios) == RATIO_UNCLEAR;
  return test_slowdown(ratios);
}

void check_time(GateRow *row, Figures *figures) {
  if (!figures->comparable) {
    return;
  }
  const Case *const work = choose_workload(row, figures);
  const RatioTest outcome = time_round(row, work, figures);
  const bool fell = outcome == RATIO_NOT_ABOVE && time_fell(figures->time);
  if (outcome != RATIO_ABOVE && !fell) {
    return;
  }
  // A loss or a gain must repeat. If it does not, the second round's figures stand.
  Figures again = *figures;
  if (time_round(row, work, &again) != outcome || (fell && !time_fell(again.time))) {
    *figures = again;
    return;
  }
  const char *const text =
      format("%s on %s, and %s in a second round", show_change(figures->time.value), figures->shape,
             show_change(again.time.value));
  (fell ? row_gain : row_fault)(row, (Finding){CHECK_TIME, text, figures});
}
