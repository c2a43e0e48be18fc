// Checks of answers and limits that passed, kept between runs. A program whose code, tests and
// limits are all the same as then is not run again. No comparison ever uses these costs.
#ifndef HEADROOM_PASSES_H
#define HEADROOM_PASSES_H

#include "commands/regress/row.h"

// Of all that such a check of the task depends on, but for the program; or 0 if that is unknown.
// `base`, whose reference gives the answers, may be NULL.
uint64_t passes_digest(const Task *task, const Task *base);

// The first fills in the row's `limit_check`, and is true, if it has passed before.
bool recall_pass(GateRow *row, uint64_t digest);
void remember_pass(const GateRow *row, uint64_t digest);

#endif
