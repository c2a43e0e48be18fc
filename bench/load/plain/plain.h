// A plain folder of solutions, tests and generators.
#ifndef HEADROOM_PLAIN_H
#define HEADROOM_PLAIN_H

#include "load/package/contents.h"

void read_plain(Contents *contents, const Setting *settings);

#endif
