// The gate measuring itself: false alarms on unchanged code, and slowdowns of known size caught.
#ifndef HEADROOM_SELF_TEST_H
#define HEADROOM_SELF_TEST_H

#include "base/table.h"
#include "gate/match.h"

typedef enum TrialKind { TRIAL_UNCHANGED, TRIAL_INSTRUCTIONS, TRIAL_TIME, TRIAL_KINDS } TrialKind;

typedef struct Score {
  size_t trials;
  size_t alarms;
  Samples sizes;   // the ratio that the gate saw in each trial
  Words surprises; // the false alarms, or the misses
} Score;

typedef struct SelfTest {
  Score scores[TRIAL_KINDS];
  bool out_of_time;
} SelfTest;

// Both sides of the match are the same source. Runs `trials` unchanged trials, and a third as many
// of each slowdown, unless `deadline` on the clock of seconds_now comes first.
SelfTest self_test_run(const Match *match, size_t trials, double deadline);

bool self_test_passed(const SelfTest *test);
void self_test_print(const SelfTest *test, FILE *stream);
const char *self_test_json(const SelfTest *test);

#endif
