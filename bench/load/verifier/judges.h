// The problem that a test names by its URL, and where its data lies on this machine.
#ifndef HEADROOM_JUDGES_H
#define HEADROOM_JUDGES_H

#include "base/base.h"

#define LIBRARY_CHECKER "Library Checker"

typedef struct JudgeProblem {
  const char *judge; // such as "AOJ", or a host's name
  const char *name;  // the judge's own for it
  const char *url;   // in the form that competitive-verifier gives it
} JudgeProblem;

JudgeProblem problem_at_url(const char *url);

// The clone of Library Checker that was chosen, or that either tool keeps for the library at `top`.
// NULL if there is none, and after an error.
const char *find_library_checker(const char *top, Error *error);

// A problem's folder there, or NULL.
const char *folder_in_clone(const char *clone, const char *name);

// Where either tool has put the tests of one of these URLs; or NULL.
const char *downloaded_tests(const char *top, Words urls);

// What would supply the tests of that judge, as a sentence. `clone` may be NULL.
const char *how_to_get_tests(const char *judge, const char *top, const char *clone);

#endif
