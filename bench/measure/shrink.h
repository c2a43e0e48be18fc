// Making the input of a wrong answer or a crash smaller: the one search, for every kind of task.
#ifndef HEADROOM_SHRINK_H
#define HEADROOM_SHRINK_H

#include "measure/trial.h"

typedef struct ShrinkRequest {
  const Task *task;
  const Case *test; // without a checker, smaller inputs get no answer
  // Whether a smaller input still shows the fault. If so, that input is the smallest so far.
  bool (*fails)(void *context, const Case *test);
  // May be NULL. A valid input that is made as `test` was, with no size above `most`; or NULL.
  const Case *(*remake)(void *context, uint32_t most);
  void *context;
  double seconds;
} ShrinkRequest;

typedef struct Shrunk {
  const Case *test;   // the request's own, if nothing smaller fails
  const Case *origin; // the last of those that were given or remade; it may be `test`
  bool is_minimal;    // it had some way to look, and every way was tried in time
} Shrunk;

// Asks for short inputs, and then cuts the smallest that fails. Each keeps the statement.
Shrunk shrink(ShrinkRequest request);

// A run that floods its output, or is stopped, is too costly to repeat so often.
static inline bool is_worth_shrinking(const Trial *failure) {
  return !failure->flooded && failure->stop == STOP_NONE;
}

#endif
