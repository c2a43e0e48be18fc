// Which machine code a program of a build can run. Two that have the same footprint need not be
// measured against each other.
#ifndef HEADROOM_FOOTPRINT_H
#define HEADROOM_FOOTPRINT_H

#include "problem/probed.h"

// Before configuring: asks CMake to record how it links.
void footprint_prepare(const char *folder);

// After building: takes out of the object files what no CPU runs, such as static functions' names.
void footprint_strip(const char *folder);

// Reads a build's folder, for the function below.
const struct MachineCode *machine_code_read(const char *folder);

// A digest, or 0 if nothing is known of the code.
uint64_t footprint(const Task *task, const Program *program);

#endif
