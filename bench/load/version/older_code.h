// A program that uses shared code, at a commit that does not have it under its name.
#ifndef HEADROOM_OLDER_CODE_H
#define HEADROOM_OLDER_CODE_H

#include "load/language/submission.h"

typedef struct OlderProgram {
  const Program *program; // NULL if there is none; not yet built
  Words lent; // if the commit has no version of it: today's files that it got, its own among them
} OlderProgram;

// `program` is the working tree's. This may add files to the commit's snapshot, but replaces none.
OlderProgram older_program(const Task *task, const Program *program, Snapshot *commit,
                           Error *error);

// Whether the commit of that program has a file of the working tree, with the same contents.
bool is_as_today(const Program *program, const char *file, Error *error);

// The paths that its main file and its shared code have had, absolute. None if it uses no such
// code.
Words paths_in_history(const Task *task, const Program *program, Error *error);

// Of its main file: "PATH until COMMIT".
Words earlier_names(const Task *task, const Program *program, Error *error);

#endif
