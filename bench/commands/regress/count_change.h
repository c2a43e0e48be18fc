// Whether a count of instructions changed between two versions. The gate and `history` both ask
// this.
#ifndef HEADROOM_COUNT_CHANGE_H
#define HEADROOM_COUNT_CHANGE_H

#include "commands/regress/rules.h"

typedef enum CountChange {
  COUNT_OPEN, // a count failed before it was known
  COUNT_SAME,
  COUNT_ROSE,
  COUNT_FELL,
  COUNT_UNCLEAR, // it varies too much to rule out a rise
} CountChange;

typedef struct CountQuestion {
  double allowed_rise; // in instructions
  double allowed_fall;
  bool must_repeat; // also if the first counts show no change, since luck can hide one
  // Both sides once more. It gives no instructions if either fails.
  CountPair (*count_again)(void *context);
  void *context;
} CountQuestion;

// A change counts only once it has been counted again. `series` gets every count, from `first` on.
CountChange settle_count(CountPair first, CountQuestion question, CountSeries *series);

#endif
