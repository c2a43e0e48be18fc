// Who wins at which N, and where the caches fill.
#ifndef HEADROOM_CROSSINGS_H
#define HEADROOM_CROSSINGS_H

#include "model/task.h"

typedef struct SizeWinner {
  uint32_t length;
  const char *name; // NULL where nobody is clearly the fastest
} SizeWinner;

// By rising length.
typedef LIST_OF(SizeWinner) SizeWinners;

// The nearest sizes at which two different programs clearly win.
typedef struct Crossing {
  SizeWinner below;
  SizeWinner above;
} Crossing;

typedef LIST_OF(Crossing) Crossings;

Crossings find_crossings(SizeWinners winners);
// "a.c wins up to N = 30, and b.c from N = 100." A second sentence names the sizes that are open.
const char *describe_winners(SizeWinners winners);

// For this CPU, and inputs like this generated one.
CacheMarks cache_marks(const Task *task, const Case *test);

#endif
