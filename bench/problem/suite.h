// The test set for other people's solutions. All of it keeps the statement's bounds and promises.
#ifndef HEADROOM_SUITE_H
#define HEADROOM_SUITE_H

#include "problem/cases.h"

// In the order that they run: cheap tests first, so that a slow program still meets most of them.
typedef enum TestGroup {
  GROUP_EXAMPLE,
  GROUP_EDGE,
  GROUP_RANDOM,
  GROUP_MEDIUM,
  GROUP_LARGEST,
  GROUP_USER,
} TestGroup;

typedef struct Test {
  TestGroup group;
  Case input;
  const Shape *shape; // that can make it again at another length, or NULL
} Test;

typedef struct Suite {
  const Kit *kit;
  LIST_OF(Test) tests;
  Words notes; // on the user's tests
} Suite;

// One word, fit for a file name.
const char *group_name(TestGroup group);

Suite suite_built_in(const Kit *kit);

// These hand the program the clean layout, however the file was saved. A test outside the statement
// is left out with a note; they exit if that leaves none.
void suite_add_folder(Suite *suite, const char *folder);
void suite_add_file(Suite *suite, const char *path);

// Adds the instance, unless it breaks the statement, and frees it. Returns whether it was added.
bool suite_offer(Suite *suite, Test label, Instance *instance);

#endif
