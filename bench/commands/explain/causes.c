// The cause of a difference. Samples divide it among the activities. The part that is computing is
// then divided by the simulated counts, each at about its price on a current CPU.
#include <math.h>

#include "commands/explain/explain.h"

// In nanoseconds: what each usually costs, and the most that it can, where the next must wait for
// it.
typedef struct Price {
  double usual;
  double most;
} Price;

static const Price BRANCH_MISS = {4, 10};
static const Price L1_MISS = {1.5, 6};
static const Price L2_MISS = {6, 200};
static const double MOST_INSTRUCTION_NS = 0.5;

// An instruction usually costs what the faster program's do, within these bounds.
static const double INSTRUCTION_NS[] = {0.08, 0.4};

// A loop that walks through memory in order misses once in so many instructions, and the CPU's
// prefetching, which is not simulated, hides that.
static const double STREAMING_INSTRUCTIONS = 40;

// No misses make the same work this many times as slow.
static const double BEYOND_ANY_MISS = 200;

static const double LEADING_SHARE = 0.35; // that a cause must have
static const double CLEAR_LEAD = 1.5;     // of one estimate over the next

// The misses beyond those that the further instructions would have at the faster program's rate.
static double excess(const Explanation *explanation, Event event, double least_rate) {
  const double *const slow = explanation->slower->computing;
  const double *const fast = explanation->faster->computing;
  const double rate = fmax(fast[event] / fmax(fast[EVENT_INSTRUCTIONS], 1), least_rate);
  return fmax(slow[event] - fast[event] -
                  rate * fmax(slow[EVENT_INSTRUCTIONS] - fast[EVENT_INSTRUCTIONS], 0),
              0);
}

// In nanoseconds, on the input that was simulated.
static double computing_ns(const Evidence *side) {
  return 1e6 * (activity_ms(&side->profile, ACTIVITY_COMPUTING) - copying_ms(&side->profile)) *
         cell_ms(side->simulated) / cell_ms(side->timed);
}

// Of the lines that hold the difference: whether they run many more instructions than the faster
// program's lines that they replace.
static bool hot_lines_do_more(const Explanation *explanation) {
  const double more = explanation->slower->computing[EVENT_INSTRUCTIONS] -
                      explanation->faster->computing[EVENT_INSTRUCTIONS];
  double hot = 0;
  FOR_EVERY(line, hot_lines(explanation)) {
    hot += (double)events_at(&explanation->slower->counts, EVENT_INSTRUCTIONS, line.site->file,
                             line.site->line) *
           (line.share > 0.15);
  }
  return more > hot * 2 / 3;
}

static Price cost_of(double count, Price each) {
  return (Price){count * each.usual, count * each.most};
}

// Those that may be hidden are usually free, but need not be.
static Price cost_of_misses(const Explanation *explanation, Event event, Price each) {
  return (Price){excess(explanation, event, 1 / STREAMING_INSTRUCTIONS) * each.usual,
                 excess(explanation, event, 0) * each.most};
}

static void estimate_costs(const Explanation *explanation, Price costs[CAUSES]) {
  const double before = explanation->faster->computing[EVENT_INSTRUCTIONS];
  const double usual_ns =
      fmin(fmax(computing_ns(explanation->faster) / fmax(before, 1), INSTRUCTION_NS[0]),
           INSTRUCTION_NS[1]);
  const Price misses[] = {cost_of_misses(explanation, EVENT_L1_MISSES, L1_MISS),
                          cost_of_misses(explanation, EVENT_L2_MISSES, L2_MISS)};
  costs[CAUSE_WORK] =
      cost_of(fmax(explanation->slower->computing[EVENT_INSTRUCTIONS] - before, 0),
              (Price){usual_ns, hot_lines_do_more(explanation) ? MOST_INSTRUCTION_NS : usual_ns});
  costs[CAUSE_BRANCHES] = cost_of(excess(explanation, EVENT_BRANCH_MISSES, 0), BRANCH_MISS);
  costs[CAUSE_CACHE] = (Price){misses[0].usual + misses[1].usual, misses[0].most + misses[1].most};
}

// Each count is first taken at its usual price. Time that is left raises the prices, and what even
// the highest cannot explain is latency.
static void divide_computing(Explanation *explanation, double share) {
  const double lost_ns = computing_ns(explanation->slower) - computing_ns(explanation->faster);
  if (lost_ns <= 0) {
    explanation->shares[CAUSE_UNCLEAR] += share;
    return;
  }
  Price costs[CAUSES] = {0};
  estimate_costs(explanation, costs);
  // A real CPU learns patterns that the simulated one cannot. Misses that would cost far more than
  // was lost did not happen.
  if (costs[CAUSE_BRANCHES].usual > 3 * lost_ns) {
    costs[CAUSE_BRANCHES] = (Price){0};
  }
  Price all = {0};
  for (Cause cause = 0; cause < CAUSES; cause++) {
    all = (Price){all.usual + costs[cause].usual, all.most + costs[cause].most};
  }
  const double raise = fmin(fmax(lost_ns - all.usual, 0) / fmax(all.most - all.usual, 1), 1);
  const double whole = fmax(lost_ns, all.usual);
  for (Cause cause = 0; cause < CAUSES; cause++) {
    explanation->shares[cause] +=
        share * (costs[cause].usual + raise * (costs[cause].most - costs[cause].usual)) / whole;
  }
  // Under valgrind, a program that works until its time is up does far less.
  const Cause rest = explanation->slower->profile.goes_by_time ? CAUSE_UNCLEAR : CAUSE_LATENCY;
  explanation->shares[rest] += share * fmax(lost_ns - all.most, 0) / whole;
}

// Without samples, only the kernel's figures can name a cause.
static void divide_by_usage(Explanation *explanation, double difference) {
  const Evidence *const slow = explanation->slower;
  const Evidence *const fast = explanation->faster;
  const double start_up = (slow->start_up_ms - fast->start_up_ms) / difference;
  const double in_kernel = fmax(slow->usage.system_ms - fast->usage.system_ms, 0) / difference;
  const double faults = (double)slow->usage.page_faults - (double)fast->usage.page_faults;
  const double calls = (double)slow->system_calls - (double)fast->system_calls;
  explanation->shares[CAUSE_START_UP] = start_up > 0.5 ? fmin(start_up, 1) : 0;
  explanation->shares[CAUSE_PAGE_FAULTS] =
      start_up > 0.5 || slow->system_calls == 0 || faults < 10 * fmax(calls, 100)
          ? 0
          : fmin(in_kernel, 1);
  explanation->shares[CAUSE_UNCLEAR] =
      1 - explanation->shares[CAUSE_START_UP] - explanation->shares[CAUSE_PAGE_FAULTS];
}

static void divide_by_samples(Explanation *explanation) {
  static const Cause causes[ACTIVITIES] = {
      [ACTIVITY_START_UP] = CAUSE_START_UP,       [ACTIVITY_READING] = CAUSE_READING,
      [ACTIVITY_COMPUTING] = CAUSE_UNCLEAR,       [ACTIVITY_ALLOCATION] = CAUSE_ALLOCATION,
      [ACTIVITY_PAGE_FAULTS] = CAUSE_PAGE_FAULTS, [ACTIVITY_WRITING] = CAUSE_WRITING};
  double lost[ACTIVITIES];
  double whole = 0;
  for (Activity activity = 0; activity < ACTIVITIES; activity++) {
    lost[activity] = fmax(activity_ms(&explanation->slower->profile, activity) -
                              activity_ms(&explanation->faster->profile, activity),
                          0);
    whole += lost[activity];
  }
  // To copy memory is plain work, whatever its instructions and misses look like.
  const double copying = fmin(
      fmax(copying_ms(&explanation->slower->profile) - copying_ms(&explanation->faster->profile),
           0),
      lost[ACTIVITY_COMPUTING]);
  lost[ACTIVITY_COMPUTING] -= copying;
  explanation->shares[CAUSE_WORK] = whole > 0 ? copying / whole : 0;
  for (Activity activity = 0; activity < ACTIVITIES && whole > 0; activity++) {
    if (activity == ACTIVITY_COMPUTING && explanation->slower->simulated != NULL &&
        explanation->faster->simulated != NULL) {
      divide_computing(explanation, lost[activity] / whole);
    } else {
      const bool must_be_work =
          activity == ACTIVITY_COMPUTING &&
          lost[activity] > BEYOND_ANY_MISS * cell_ms(explanation->faster->timed);
      explanation->shares[must_be_work ? CAUSE_WORK : causes[activity]] += lost[activity] / whole;
    }
  }
}

// More instructions bring more misses with them, and prices are too rough to settle a close case.
static bool are_confusable(Cause first, Cause second) {
  const Cause other = first == CAUSE_WORK ? second : first;
  return (first == CAUSE_WORK || second == CAUSE_WORK) &&
         (other == CAUSE_CACHE || other == CAUSE_BRANCHES || other == CAUSE_LATENCY);
}

// A program may end before any sample. What it did cannot matter if its whole time is this small.
bool samples_divide_difference(const Explanation *explanation) {
  static const double NEGLIGIBLE_SHARE = 0.1;
  const Evidence *const slow = explanation->slower;
  const Evidence *const fast = explanation->faster;
  return slow->profile.slices.count > 0 &&
         (fast->profile.slices.count > 0 ||
          cell_ms(fast->timed) < NEGLIGIBLE_SHARE * cell_ms(slow->timed));
}

void find_cause(Explanation *explanation) {
  if (explanation->ratio.value < LEAST_RATIO) {
    return;
  }
  if (samples_divide_difference(explanation)) {
    divide_by_samples(explanation);
  } else {
    divide_by_usage(explanation,
                    cell_ms(explanation->slower->timed) - cell_ms(explanation->faster->timed));
  }
  const double *const shares = explanation->shares;
  Cause first = CAUSE_UNCLEAR;
  for (Cause cause = 0; cause < CAUSES; cause++) {
    first = shares[cause] > shares[first] ? cause : first;
  }
  bool clear = shares[first] >= LEADING_SHARE;
  for (Cause cause = 0; cause < CAUSES; cause++) {
    clear = clear && (!are_confusable(first, cause) || shares[first] > CLEAR_LEAD * shares[cause]);
  }
  explanation->cause = clear ? first : CAUSE_UNCLEAR;
}

Activity activity_of_cause(Cause cause) {
  switch (cause) {
  case CAUSE_START_UP:
    return ACTIVITY_START_UP;
  case CAUSE_READING:
    return ACTIVITY_READING;
  case CAUSE_WRITING:
    return ACTIVITY_WRITING;
  case CAUSE_ALLOCATION:
    return ACTIVITY_ALLOCATION;
  case CAUSE_PAGE_FAULTS:
    return ACTIVITY_PAGE_FAULTS;
  default:
    return ACTIVITY_COMPUTING;
  }
}

static Event event_of_cause(Cause cause) {
  switch (cause) {
  case CAUSE_WORK:
    return EVENT_INSTRUCTIONS;
  case CAUSE_BRANCHES:
    return EVENT_BRANCH_MISSES;
  default:
    return EVENT_L1_MISSES;
  }
}

// Samples cannot tell the causes within computing apart, but the simulation has each line's counts.
static bool has_the_events(const Explanation *explanation, const HotLine *line, Cause cause) {
  const Evidence *const slower = explanation->slower;
  if (cause == CAUSE_LATENCY) { // which nothing counts
    return false;
  }
  if (cause == CAUSE_WORK && line->copying_ms > line->ms / 2) {
    return true;
  }
  const Event event = event_of_cause(cause);
  const double own = (double)events_at(&slower->counts, event, line->site->file, line->site->line);
  return own > (slower->computing[event] - explanation->faster->computing[event]) / 2;
}

bool line_has_cause(const Explanation *explanation, const HotLine *line, Cause cause) {
  const Activity activity = activity_of_cause(cause);
  if (cause == CAUSE_UNCLEAR || line->by_activity[activity] < line->lost_ms / 2) {
    return false;
  }
  double rivals = 0;
  for (Cause other = 0; other < CAUSES; other++) {
    if (other != cause && activity_of_cause(other) == activity) {
      rivals += explanation->shares[other];
    }
  }
  // If the others are too small to make up half of the line's share, it must be this one.
  return rivals < line->share / 2 || has_the_events(explanation, line, cause);
}
