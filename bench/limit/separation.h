// The time limits that pass one set of solutions and fail another, with a margin on each side.
#ifndef HEADROOM_SEPARATION_H
#define HEADROOM_SEPARATION_H

#include "measure/time_limit.h"

typedef struct Solution {
  const Program *program;
  bool wanted;          // it should pass
  Subjects results;     // on the task's tests, with no time limit
  const Subject *worst; // its slowest max-size test, or the test that it failed
} Solution;

typedef LIST_OF(Solution) Solutions;

typedef struct Separation {
  const Task *task;
  Solutions solutions;
  Margins margins;
  Rules rules;
  const Solution *unfit; // one that should pass and would fail under any time limit, or NULL
  const Solution *slowest_accepted;
  const Solution *fastest_rejected; // NULL if they all fail whatever the limit
  double least_ms;
  double most_ms;
  uint32_t opening_length; // without a safe limit: the length from which there is one, or 0
  bool opening_extrapolated;
} Separation;

// The solutions that should pass come first, and there is at least one of them.
Separation separate(const Task *task, Solutions solutions, Margins margins, Rules rules);

void print_separation(const Separation *separation);
json_t *separation_json(const Separation *separation);

// Of many problems: a row for each, and then the errors of those that have none.
typedef LIST_OF(Separation) Separations;
void print_separations(Separations all, Words errors);

static inline bool has_safe_limit(const Separation *separation) {
  return separation->unfit == NULL && separation->least_ms <= separation->most_ms;
}

#endif
