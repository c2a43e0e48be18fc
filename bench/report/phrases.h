// The directives that stand inside a sentence: figures, names, and the conditions behind claims.
#ifndef HEADROOM_PHRASES_H
#define HEADROOM_PHRASES_H

#include "results/results.h"

// NULL if what it needs was not measured. Exits on a directive that does not exist.
const char *expand_phrase(const Results *results, const Outline *outline, Words words);

#endif
