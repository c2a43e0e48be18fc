// Checks of answers and limits that passed, kept in the store. A program whose code, tests and
// limits are all the same as then is not run again. No comparison ever uses their times.
#ifndef HEADROOM_PASSES_H
#define HEADROOM_PASSES_H

#include "commands/regress/row.h"

// Of all that such a check of the task depends on, but for the program; or 0 if that is unknown.
// `base`, whose reference gives the answers, may be NULL.
uint64_t passes_digest(const Task *task, const Task *base);

// Both go by the row's `passes_digest`. The first fills in its `limit_check`, and is true, if it
// has passed before.
bool recall_pass(GateRow *row);
void remember_pass(const GateRow *row);

#endif
