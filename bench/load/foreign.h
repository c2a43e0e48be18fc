// Problems that were laid out for a tool that headroom does not read.
#ifndef HEADROOM_FOREIGN_H
#define HEADROOM_FOREIGN_H

#include "load/package/contents.h"

// Why a folder looks like one, as a clause; or NULL.
const char *foreign_sign(const char *folder);

#endif
