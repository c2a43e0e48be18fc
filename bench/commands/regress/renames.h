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

// Of the solutions that one version of a problem has, and a later one has under another name.
Renames renames_between(const Task *old, const Task *now);

#endif
