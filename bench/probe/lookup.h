// The probe's arguments, as rows of the tables. Each function refuses what it cannot find or run.
#ifndef HEADROOM_LOOKUP_H
#define HEADROOM_LOOKUP_H

#include "kit.h"
#include "read/scan.h"

// Exits with status 2.
_Noreturn void refuse(const char *name, const char *reason);

uint64_t lookup_number(const char *text);
const Kit *lookup_kit(const char *name);

// "-" is the reference for inputs of this length.
Kernel *lookup_kernel(const Problem *problem, const char *name, uint32_t length);

// "-" is the careful reader alone, which has no scan.
Scan *lookup_scan(const char *name);

#endif
