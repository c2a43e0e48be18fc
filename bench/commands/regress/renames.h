// Recognising a solution that has been renamed or moved.
#ifndef HEADROOM_RENAMES_H
#define HEADROOM_RENAMES_H

#include "model/task.h"

typedef struct Rename {
  const Program *old;
  const Program *now;
} Rename;

typedef LIST_OF(Rename) Renames;

// Pairs programs that are `gone` with those that have `come`, the most alike first. They need not
// be built.
Renames find_renames(Programs gone, Programs come);

// Gives each program of `old` that `now` has under another name that name. Its `impl` keeps the
// former one.
void follow_renames(const Task *old, const Task *now);

#endif
