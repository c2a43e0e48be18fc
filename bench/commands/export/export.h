// A built-in program as one C file, put together from the sources that the solvers are built from.
#ifndef HEADROOM_EXPORT_H
#define HEADROOM_EXPORT_H

#include "model/task.h"

// The limit on a submission at Kilonova; most judges allow more.
enum { EXPORT_BYTES = 30000 };

// Without `standard_streams`, it uses the contest's files.
const char *export_program(const Task *task, const Program *program, bool standard_streams);

#endif
