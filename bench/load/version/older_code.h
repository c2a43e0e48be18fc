// A program that uses shared code, at a commit that does not have it under its name.
#ifndef HEADROOM_OLDER_CODE_H
#define HEADROOM_OLDER_CODE_H

#include "load/language/submission.h"

typedef struct OlderProgram {
  Program *program; // NULL if there is none; not yet built
  bool is_todays; // the commit has no version of it, so it is today's with the commit's shared code
} OlderProgram;

// `program` is the working tree's. This may add files to the commit's snapshot, but replaces none.
OlderProgram older_program(const Task *task, const Program *program, Snapshot *commit,
                           Error *error);

// The paths that its main file and its shared code have had, absolute. None if it uses no such
// code.
Words paths_in_history(const Task *task, const Program *program, Error *error);

// Of its main file: "PATH until COMMIT".
Words earlier_names(const Task *task, const Program *program, Error *error);

#endif
