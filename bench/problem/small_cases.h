// The small tests. They come from a problem's bounds, so a new problem has them with no more code.
#ifndef HEADROOM_SMALL_CASES_H
#define HEADROOM_SMALL_CASES_H

#include "problem/suite.h"

// Each bound at its extremes, then the kit's own edge cases.
void add_edge_cases(Suite *suite);

// Seeded, at several scales of value, so that ties are as common as large numbers.
void add_random_cases(Suite *suite);

#endif
