// What two runs have in common, by their own records.
#ifndef HEADROOM_SAMENESS_H
#define HEADROOM_SAMENESS_H

#include "results/results.h"

bool same_machine(const Results *old_run, const Results *new_run);

// The settings and choices of build that move figures, and that both runs record and disagree on:
// "huge pages (always, then never)".
Words differing_settings(const Results *old_run, const Results *new_run);

// Whether a row is known to come from the same sources in both.
bool same_sources(const Results *old_run, const Results *new_run, Key key);

#endif
