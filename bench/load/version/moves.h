// The earlier paths of a file, as git sees its renames along the first-parent line.
#ifndef HEADROOM_MOVES_H
#define HEADROOM_MOVES_H

#include "base/base.h"

typedef struct Move {
  const char *to;
  const char *from;
  const char *commit;
} Move;

typedef LIST_OF(Move) Moves;

// The latest first. Paths start at `top`.
Moves moves_of(const char *top, const char *file, Error *error);

#endif
