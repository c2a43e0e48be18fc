// CPU time in pairs of fresh processes. Whatever the machine is doing hits both runs of a pair.
#include "gate/match.h"
#include "measure/workload.h"

enum { LONG_INPUT = 1 << 16, READER_FRACTION = 8 };

static const Case *choose_workload(const Duel *duel, const Figures *figures) {
  const Task *const task = duel->tasks[TREE];
  const Program *const program = duel->programs[BASE];
  if (program->part == PART_WHOLE) {
    return task_case(task, figures->shape, duel->length, FIRST_SEED);
  }
  // A slow reader only repeats itself on a long input.
  const bool shortened = program->part == PART_READER && figures->base_ms > 2 * WORKLOAD_MS &&
                         duel->length > LONG_INPUT;
  const uint32_t divisor = shortened ? READER_FRACTION : 1;
  return timed_workload(task, program, figures->shape, duel->length / divisor,
                        figures->base_ms / divisor);
}

// PACE_OPEN after a wrong answer.
static Pace time_round(Duel *duel, const Case *work, Figures *figures) {
  Subject *sides[SIDES] = {duel_subject(duel, BASE, work), duel_subject(duel, TREE, work)};
  const Samples ratios = sample_ratio(sides[TREE], sides[BASE], TIME_LINE, 0);
  if (note_fault(duel, BASE, sides[BASE]) || note_fault(duel, TREE, sides[TREE])) {
    return PACE_OPEN;
  }
  figures->time = sequential_estimate(ratios);
  figures->pairs = ratios.count;
  figures->time_unclear = judge_pace(ratios) == PACE_UNCLEAR;
  return judge_pace(ratios);
}

void check_time(Duel *duel, Figures *figures) {
  if (!figures->comparable) {
    return;
  }
  const Case *const work = choose_workload(duel, figures);
  const Pace pace = time_round(duel, work, figures);
  const bool fell = pace == PACE_FINE && time_fell(figures->time);
  if (pace != PACE_SLOWER && !fell) {
    return;
  }
  // A loss or a gain must repeat. If it does not, the second round's figures stand.
  Figures again = *figures;
  if (time_round(duel, work, &again) != pace || (fell && !time_fell(again.time))) {
    *figures = again;
    return;
  }
  const char *const text =
      format("%s on %s, and %s in a second round", show_change(figures->time.value), figures->shape,
             show_change(again.time.value));
  (fell ? duel_gain : duel_fault)(duel, (Finding){CHECK_TIME, text, figures});
}
