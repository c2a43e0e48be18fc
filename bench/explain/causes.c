// The cause of a difference. Samples divide it among the activities. The part that is computing is
// then divided by the simulated counts, each at about its price on a current CPU.
#include <math.h>

#include "explain/explain.h"

const char *const cause_names[CAUSES] = {"work",     "reading",     "writing",    "cache",
                                         "branches", "page_faults", "allocation", "latency",
                                         "start_up", "unclear"};

// In nanoseconds. An instruction costs what the faster program's do, within these bounds.
static const double INSTRUCTION_NS[] = {0.08, 0.4};
static const double BRANCH_MISS_NS = 4;
static const double L1_MISS_NS = 1.5;
static const double L2_MISS_NS = 6;

// A loop that walks through memory in order misses once in so many instructions, and the CPU's
// prefetching, which is not simulated, hides that.
static const double STREAMING_INSTRUCTIONS = 40;

static const double LEAST_RATIO = 1.05;   // under this, the samples cannot find a difference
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
  return 1e6 * activity_ms(&side->profile, ACTIVITY_COMPUTING) * subject_ms(side->simulated) /
         subject_ms(side->timed);
}

// Of the lines that hold the difference: whether they run many more instructions than the faster
// program's lines that they replace.
static bool hot_lines_do_more(const Explanation *explanation) {
  const double more = explanation->slower->computing[EVENT_INSTRUCTIONS] -
                      explanation->faster->computing[EVENT_INSTRUCTIONS];
  double hot = 0;
  FOR_EVERY(line, hot_lines(explanation)) {
    hot += (double)instructions_at(&explanation->slower->counts, line.site->file, line.site->line) *
           (line.share > 0.15);
  }
  return more > hot / 2;
}

static void divide_computing(Explanation *explanation, double share) {
  const double *const slow = explanation->slower->computing;
  const double *const fast = explanation->faster->computing;
  const double lost_ns = computing_ns(explanation->slower) - computing_ns(explanation->faster);
  const double price =
      fmin(fmax(computing_ns(explanation->faster) / fmax(fast[EVENT_INSTRUCTIONS], 1),
                INSTRUCTION_NS[0]),
           INSTRUCTION_NS[1]);
  double ns[CAUSES] = {
      [CAUSE_WORK] = price * fmax(slow[EVENT_INSTRUCTIONS] - fast[EVENT_INSTRUCTIONS], 0),
      [CAUSE_BRANCHES] = BRANCH_MISS_NS * excess(explanation, EVENT_BRANCH_MISSES, 0),
      [CAUSE_CACHE] =
          L1_MISS_NS * excess(explanation, EVENT_L1_MISSES, 1 / STREAMING_INSTRUCTIONS) +
          L2_MISS_NS * excess(explanation, EVENT_L2_MISSES, 1 / STREAMING_INSTRUCTIONS)};
  // A real CPU learns patterns that the simulated one cannot. Misses that would cost far more than
  // was lost did not happen.
  ns[CAUSE_BRANCHES] = ns[CAUSE_BRANCHES] > 3 * lost_ns ? 0 : ns[CAUSE_BRANCHES];
  const double explained = ns[CAUSE_WORK] + ns[CAUSE_BRANCHES] + ns[CAUSE_CACHE];
  if (lost_ns <= 0) {
    explanation->shares[CAUSE_UNCLEAR] += share;
  } else if (explained < LEADING_SHARE * lost_ns) {
    // A miss that goes to memory, or waits for another, can cost ten times its usual price.
    const Cause cause = 10 * ns[CAUSE_CACHE] > lost_ns &&
                                ns[CAUSE_CACHE] > CLEAR_LEAD * (explained - ns[CAUSE_CACHE])
                            ? CAUSE_CACHE
                        : 10 * ns[CAUSE_CACHE] + 3 * ns[CAUSE_BRANCHES] > lost_ns / 2
                            ? CAUSE_UNCLEAR
                        : hot_lines_do_more(explanation) ? CAUSE_WORK
                                                         : CAUSE_LATENCY;
    explanation->shares[cause] += share;
  } else {
    for (Cause cause = 0; cause < CAUSES; cause++) {
      explanation->shares[cause] += share * ns[cause] / explained;
    }
  }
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
  static const Cause causes[ACTIVITIES] = {CAUSE_START_UP,   CAUSE_READING,     CAUSE_UNCLEAR,
                                           CAUSE_ALLOCATION, CAUSE_PAGE_FAULTS, CAUSE_WRITING};
  double lost[ACTIVITIES];
  double whole = 0;
  for (Activity activity = 0; activity < ACTIVITIES; activity++) {
    lost[activity] = fmax(activity_ms(&explanation->slower->profile, activity) -
                              activity_ms(&explanation->faster->profile, activity),
                          0);
    whole += lost[activity];
  }
  for (Activity activity = 0; activity < ACTIVITIES && whole > 0; activity++) {
    if (activity == ACTIVITY_COMPUTING && explanation->slower->simulated != NULL &&
        explanation->faster->simulated != NULL) {
      divide_computing(explanation, lost[activity] / whole);
    } else {
      explanation->shares[causes[activity]] += lost[activity] / whole;
    }
  }
}

static bool is_estimated(Cause cause) {
  return cause == CAUSE_WORK || cause == CAUSE_CACHE || cause == CAUSE_BRANCHES;
}

void find_cause(Explanation *explanation) {
  if (explanation->ratio.value < LEAST_RATIO) {
    return;
  }
  if (explanation->slower->profile.slices.count > 0 &&
      explanation->faster->profile.slices.count > 0) {
    divide_by_samples(explanation);
  } else {
    divide_by_usage(explanation, subject_ms(explanation->slower->timed) -
                                     subject_ms(explanation->faster->timed));
  }
  const double *const shares = explanation->shares;
  Cause first = CAUSE_UNCLEAR;
  for (Cause cause = 0; cause < CAUSES; cause++) {
    first = shares[cause] > shares[first] ? cause : first;
  }
  bool clear = shares[first] >= LEADING_SHARE;
  for (Cause cause = 0; cause < CAUSES; cause++) { // prices are too rough to settle a close one
    clear = clear && (cause == first || !is_estimated(cause) || !is_estimated(first) ||
                      shares[first] > CLEAR_LEAD * shares[cause]);
  }
  explanation->cause = clear ? first : CAUSE_UNCLEAR;
}
