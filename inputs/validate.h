// Holds a file to the statement's own bounds and promises.
#ifndef HEADROOM_VALIDATE_H
#define HEADROOM_VALIDATE_H

#include "kit.h"

typedef struct Validation {
  Remark failure; // the file is malformed, or breaks a bound or a promise
  Remark note;    // its first harmless departure from the clean layout
} Validation;

// A pipe cannot be read twice, and so gets no note on its layout.
Validation validate_file(const Kit *kit, int fd);

// Whether the header and the values keep every bound and promise of the statement.
bool instance_keeps_statement(const Kit *kit, const Instance *instance);

#endif
