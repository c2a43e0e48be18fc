// What a program's results earn in a subtask.
#ifndef HEADROOM_SCORE_H
#define HEADROOM_SCORE_H

#include "measure/sampler.h"

typedef struct Grade {
  bool passed;
  double score;
} Grade;

// There must be at least one result. A test that was not run fails, and so does any whose verdict
// is worse than `worst_pass`: AC, or BORDERLINE to give it the benefit of the doubt.
Grade grade_subtask(const Subtask *subtask, Cells results, Verdict worst_pass);

// Whether it has subtasks, and they earn points.
bool is_scored(const Task *task);

// Whether a test still counts there after another has failed.
bool grades_each_test(const Subtask *subtask);

// Allows for rounding.
bool scores_between(double score, double least, double most);

// 12.5, and never 12.499999999.
const char *show_points(double points);

#endif
