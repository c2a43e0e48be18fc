// Two runs side by side, as people read them.
#ifndef HEADROOM_COMPARISON_H
#define HEADROOM_COMPARISON_H

#include "base/output.h"
#include "base/table.h"
#include "compare/changes.h"

// For one problem, or for all with NULL.
Table time_changes_table(const Changes *changes, const char *problem);
Table verdict_changes_table(const Changes *changes);

// Stages COMPARISON.md, index.html and plots/.
void write_comparison(const Changes *changes, Output *output);

#endif
