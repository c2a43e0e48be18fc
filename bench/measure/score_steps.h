// How the score of one program depends on the time limit.
#ifndef HEADROOM_SCORE_STEPS_H
#define HEADROOM_SCORE_STEPS_H

#include "measure/suite.h"

// Its limits are those of the task, which a language's factor then multiplies. They have no margin.
typedef struct ScoreStep {
  double from_ms;
  double score;
  const Cell *run; // that just fits there; NULL for the first step, which starts at 0
  Words groups;    // whose grades change there
} ScoreStep;

typedef struct ScoreSteps {
  LIST_OF(ScoreStep) rising; // by their limits
  const Cell *stopped;       // a run that was stopped and might change the score again; or NULL
  double known_ms;           // up to which the last step holds: that stop, or infinite
} ScoreSteps;

// From its results on `tests`, under whatever time limit they were taken. The task must be scored.
ScoreSteps score_steps_of(Cells results, Cases tests);

// The one that holds under this limit. There must be some.
const ScoreStep *step_at(const ScoreSteps *steps, double limit_ms);

#endif
