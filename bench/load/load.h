// Problems that are read at run time: a plain folder, an ICPC, Polygon or Library Checker package,
// a zip of one, or the tests of a library. An error names the file and the cause.
#ifndef HEADROOM_LOAD_H
#define HEADROOM_LOAD_H

#include "load/language/submission.h"

// Where a problem is.
typedef struct ProblemPlace {
  const char *path;                        // of its folder or zip; or of a library's top
  const struct LibraryProblem *in_library; // or NULL
  const char *name;                        // that it has in that library
  bool of_kernels; // it means the kernels of a problem that has solutions too
} ProblemPlace;

typedef LIST_OF(ProblemPlace) ProblemPlaces;

// Builds and runs nothing. Its solutions will be built with the options of that toolchain. NULL
// after an error; otherwise the task keeps `error` as its own.
Task *package_load(ProblemPlace place, const Toolchain *options, Error *error);

// Whether it has both solutions and kernels.
bool has_kernels_too(ProblemPlace place);

// The problems below a folder. None if it is a problem itself. A folder or a test that might belong
// and is passed over gets a note.
ProblemPlaces problems_in(const char *folder, Words *notes);

// The problems that a library's test program names, with just that test; or else the path itself.
ProblemPlaces places_of(const char *path);

static inline ProblemPlace place_of(const char *path) { return places_of(path).items[0]; }

// If both are the same problem of a library, adds the second's tests to the first.
bool join_places(ProblemPlace *place, ProblemPlace other);

// What a user types to mean it: its path, or that of one of its tests.
const char *path_to_name(ProblemPlace place);

// The clone that supplies the problems of Library Checker, or NULL for the usual places.
void use_library_checker(const char *folder);

#endif
