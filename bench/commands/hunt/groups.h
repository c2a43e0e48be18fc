// The groups of tests that a hunt keeps apart, and what the validator knows of each.
#ifndef HEADROOM_HUNT_GROUPS_H
#define HEADROOM_HUNT_GROUPS_H

#include "measure/suite.h"

// A subtask that holds tests of its own, and that is worth passing.
typedef struct HuntGroup {
  const Subtask *subtask;
  Cases tests;       // the largest first
  const Case *model; // whose validator arguments are the group's
  bool is_examined;  // so the next two are known
  bool refuses_some; // its validator refuses a test of another group
  bool has_validator;
  struct Inputs *inputs; // once a search has begun in it
} HuntGroup;

typedef LIST_OF(HuntGroup *) HuntGroups;

// None unless there are at least two. The task need not be prepared, but only then are the sizes of
// its tests known.
HuntGroups hunt_groups(const Task *task);

bool has_group_with_points(const Task *task);

// "the group secret/small"; a Polygon group's name says what it is already.
const char *describe_group(const Subtask *subtask);

// NULL for a test that is in none.
HuntGroup *group_of_test(HuntGroups groups, const Case *test);

// One whose validator accepts the largest test of every group, as is usual for the last; or NULL.
const HuntGroup *widest_group(const Task *task, HuntGroups groups);

// A sentence, if an input that the validator accepts for this group may yet break its constraints;
// or NULL.
const char *why_indistinct(const Task *task, HuntGroups groups, HuntGroup *group);

// Each of its tests, and of the groups that it needs.
bool passes_group(const SuiteResult *suite, const HuntGroup *group);

#endif
