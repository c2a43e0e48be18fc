#include "measure/shrink.h"

// Keeps the run if it fails as the last one did.
static bool fails_alike(void *context, const Case *test) {
  Cell *const failure = context;
  const Trial trial = trial_run(failure->task, failure->program, test, failure->rules);
  const bool alike = trial.status == failure->last.status;
  failure->last = alike ? trial : failure->last;
  return alike;
}

const Cell *shrink_failure(const Cell *failure, double deadline) {
  const Task *const task = failure->task;
  if (task->loader->shrink == NULL || failure->last.flooded || failure->last.stop != STOP_NONE) {
    return NULL;
  }
  Cell *const shrunk = NEW(Cell, *failure);
  shrunk->test = task->loader->shrink(task, failure->test, (Oracle){fails_alike, shrunk, deadline});
  return shrunk->test != NULL ? shrunk : NULL;
}
