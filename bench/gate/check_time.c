// CPU time in pairs of fresh processes. Whatever the machine is doing hits both runs of a pair.
#include <math.h>

#include "gate/match.h"

// A run lasts about this long, and short work rotates inputs so that no predictor learns them.
static const double RUN_MS = 3;
enum { MOST_SEEDS = 16, MOST_VALUES = 1 << 16 };

static const Case *choose_workload(const Duel *duel, const Figures *figures) {
  const Task *const task = duel->tasks[TREE];
  const Program *const program = duel->programs[BASE];
  const double room = fmin(MOST_SEEDS, ceil(MOST_VALUES / fmax(duel->length, 1)));
  const uint32_t seeds = (uint32_t)fmin(ceil(RUN_MS / figures->base_ms), room);
  const Case *const once = workload_for(task, program, figures->shape, duel->length, seeds, 1);
  const double pass_ms =
      figures->base_ms < RUN_MS ? sampled(duel_subject(duel, BASE, once))->last.ms : RUN_MS;
  return workload_for(task, program, figures->shape, duel->length, seeds,
                      (uint64_t)ceil(RUN_MS / pass_ms));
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
  if (pace == PACE_FINE && time_fell(figures->time)) {
    time_round(duel, work, figures); // a gain must repeat too, before it earns advice
  }
  const double first = figures->time.value;
  if (pace == PACE_SLOWER && time_round(duel, work, figures) == PACE_SLOWER) {
    duel_fault(duel, CHECK_TIME,
               format("%s on %s, and %s in a second round (%s to %s)", show_change(first),
                      figures->shape, show_change(figures->time.value),
                      show_change(figures->time.low), show_change(figures->time.high)));
  }
}
