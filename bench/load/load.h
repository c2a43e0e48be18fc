// Problems that are read at run time: a plain folder, an ICPC, Polygon or Library Checker package,
// or a zip of one. An error names the file and the cause.
#ifndef HEADROOM_LOAD_H
#define HEADROOM_LOAD_H

#include "load/language/submission.h"

// Builds and runs nothing. Its solutions will be built with the options of that toolchain. NULL
// after an error; otherwise the task keeps `error` as its own.
Task *package_load(const char *path, const Toolchain *options, Error *error);

// The paths of the problems below a folder. None if it is a problem itself. A folder that might
// be one and is passed over gets a note.
Words problems_in(const char *folder, Words *notes);

#endif
