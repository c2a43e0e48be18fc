// The part of a program that is a library: how much work it does, and which edit changed that.
#ifndef HEADROOM_SHARED_CODE_H
#define HEADROOM_SHARED_CODE_H

#include "commands/regress/row.h"

// The base's work in shared code, and that with the rise that the working tree is to blame for. No
// instructions if the base has no such work.
CountPair library_pair(const Work work[SIDES], uint32_t length);

// Those whose work rose most, each with its file; or NULL if none did.
const char *describe_risen_functions(const GateRow *row, const Costs *costs);

// Whether some line has changed outside the functions that ran in the row's counts.
bool misses_changed_code(const GateRow *row);

// For a row that has failed.
Suspect find_suspect(const GateRow *row);
const char *describe_suspect(Suspect suspect);

#endif
