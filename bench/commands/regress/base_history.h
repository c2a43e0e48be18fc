// What the history of BASE_FILE says: where the base is, and when a row was accepted.
#ifndef HEADROOM_BASE_HISTORY_H
#define HEADROOM_BASE_HISTORY_H

#include "base/base.h"

// The last commit that added a note, or else the one that made the file. To have none is an error.
const char *history_base(const char *root, Error *error);

// The last commit to add a line that still accepts the row. NULL if such a line is not committed.
const char *history_acceptance(const char *root, const char *row, Error *error);

#endif
