// Which machine code a program of a build can run. Two that have the same footprint need not be
// measured against each other.
#ifndef HEADROOM_FOOTPRINT_H
#define HEADROOM_FOOTPRINT_H

#include "model/task.h"

// Before configuring: asks CMake to record how it links.
void footprint_prepare(const char *folder);

// After building: takes out of the object files what no CPU runs, such as static functions' names.
void footprint_strip(const char *folder, Error *error);

// Of the parts and the default program of each task that was built there. That of its cases
// becomes the task's `source`.
void set_footprints(Tasks tasks, const char *folder, Error *error);

#endif
