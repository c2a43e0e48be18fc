// A problem's tests as a tree of groups, each of which is judged apart and may earn points.
#ifndef HEADROOM_SUBTASK_H
#define HEADROOM_SUBTASK_H

#include "base/base.h"

// The relative error that dividing points among tests may leave.
#define POINTS_ERROR 1e-6

// How the scores of a subtask's parts, its own tests and its subtasks, make its score.
typedef enum Aggregation {
  SCORE_NONE,
  SCORE_SUM,
  SCORE_AVERAGE,
  SCORE_MIN,
  SCORE_MAX,
  SCORE_ALL_OR_NOTHING,
} Aggregation;

// Which of those parts must pass for it to pass.
typedef enum Passing { PASS_ALL, PASS_ANY, PASS_ALWAYS } Passing;

typedef struct Subtask Subtask;
typedef LIST_OF(const Subtask *) Subtasks;

struct Subtask {
  const char *name;      // "" for the whole problem
  const Subtask *parent; // NULL for the whole problem
  Aggregation aggregation;
  Passing passing;
  double points;        // its best score, or infinite
  double reject_points; // for a test that fails

  bool stops_at_failure; // the parts after one that fails do not count
  bool ignored;          // it counts towards no verdict and no score
  Subtasks needs;        // it earns nothing unless all their tests pass
};

// A subtask lies in itself, and NULL in none.
static inline bool lies_in_subtask(const Subtask *inner, const Subtask *outer) {
  while (inner != NULL && inner != outer) {
    inner = inner->parent;
  }
  return inner != NULL;
}

static inline bool is_ignored(const Subtask *subtask) {
  while (subtask != NULL && !subtask->ignored) {
    subtask = subtask->parent;
  }
  return subtask != NULL;
}

#endif
