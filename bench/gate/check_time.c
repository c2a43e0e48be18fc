// CPU time in pairs of fresh processes. Whatever the machine is doing hits both runs of a pair, and
// a coin decides which goes first.
#include <math.h>
#include <sched.h>

#include "base/progress.h"
#include "gate/checks.h"
#include "gate/probing.h"
#include "random.h"

// A run lasts about this long, and short work rotates inputs so that no predictor learns them.
static const double RUN_MS = 3;
enum { MOST_FEEDS = 16, MOST_VALUES = 1 << 16 };

typedef struct Workload {
  Feeds feeds;
  uint64_t passes;
} Workload;

// False after a wrong answer.
static bool time_once(const Match *match, Row *row, Side side, Workload work, double *ms) {
  const Completion completion = process_run(&(Command){
      .words = probe_words(&match->builds[side], &row->subject, work.feeds, work.passes)});
  if (note_fault(match, row, side,
                 probe_fault(match, &completion, row->subject.kind, work.feeds))) {
    return false;
  }
  *ms = probe_ms(&completion);
  return true;
}

static Workload choose_workload(const Match *match, Row *row, const Figures *figures) {
  const Subject *const subject = &row->subject;
  const double room = fmin(MOST_FEEDS, ceil((double)MOST_VALUES / subject->length));
  const uint32_t count = (uint32_t)fmin(ceil(RUN_MS / figures->base_ms), room);
  Workload work = {feeds_of(match, subject->problem, figures->shape, subject->length, count), 1};
  double pass_ms = figures->base_ms;
  if (pass_ms < RUN_MS) {
    time_once(match, row, BASE, work, &pass_ms);
  }
  work.passes = (uint64_t)ceil(RUN_MS / pass_ms);
  return work;
}

// Children inherit it: two cores of a shared machine are seldom equally fast.
static cpu_set_t pin_to_this_cpu(void) {
  cpu_set_t before;
  cpu_set_t only;
  CPU_ZERO(&before);
  CPU_ZERO(&only);
  const int cpu = sched_getcpu();
  if (cpu >= 0 && sched_getaffinity(0, sizeof before, &before) == 0) {
    CPU_SET((size_t)cpu, &only);
    sched_setaffinity(0, sizeof only, &only);
  }
  return before;
}

static bool time_pair(const Match *match, Row *row, Workload work, Random *coin, Samples *ratios) {
  const Side first = (Side)random_between(coin, BASE, TREE);
  const Side second = first == BASE ? TREE : BASE;
  double ms[SIDES] = {0};
  const cpu_set_t allowed = pin_to_this_cpu();
  const bool right = time_once(match, row, first, work, &ms[first]) &&
                     time_once(match, row, second, work, &ms[second]);
  sched_setaffinity(0, sizeof allowed, &allowed);
  if (right) {
    APPEND(*ratios, ms[TREE] / ms[BASE]);
  }
  return right;
}

// PACE_OPEN after a wrong answer.
static Pace time_round(const Match *match, Row *row, Workload work, Figures *figures) {
  Random coin = {(uint64_t)(seconds_now() * 1e9)};
  Samples ratios = {0};
  while (judge_pace(ratios) == PACE_OPEN) {
    if (!time_pair(match, row, work, &coin, &ratios)) {
      return PACE_OPEN;
    }
  }
  figures->time = median_estimate(ratios);
  figures->pairs = ratios.count;
  figures->time_unclear = judge_pace(ratios) == PACE_UNCLEAR;
  return judge_pace(ratios);
}

void check_time(const Match *match, Row *row, Figures *figures) {
  if (!figures->comparable) {
    return;
  }
  const Workload work = choose_workload(match, row, figures);
  const Pace pace = time_round(match, row, work, figures);
  if (pace == PACE_FINE && time_fell(figures->time)) {
    time_round(match, row, work, figures); // a gain must repeat too, before it earns advice
  }
  if (pace != PACE_SLOWER) {
    return;
  }
  const double first = figures->time.value;
  if (time_round(match, row, work, figures) == PACE_SLOWER) {
    row_fault(row, CHECK_TIME,
              format("%s on %s, and %s in a second round (%s to %s)", show_change(first),
                     figures->shape, show_change(figures->time.value),
                     show_change(figures->time.low), show_change(figures->time.high)));
  }
}
