// Somebody's file as a program: C or C++ built as a judge would, an executable or a script.
#ifndef HEADROOM_SUBMISSION_H
#define HEADROOM_SUBMISSION_H

#include "problem/task.h"

#define JUDGE_FLAGS "-O2 -static"

typedef struct Toolchain {
  const char *compiler; // NULL for cc or c++
  const char *flags;    // separated by blanks; NULL for JUDGE_FLAGS
} Toolchain;

// Exits if the file is none of those, or if the toolchain is at fault and not the source.
const Program *program_of_file(const char *path, Toolchain toolchain);

// Its two halves. A source is known by its extension; a script may lack the execute bit, and have
// CRLF line ends or a byte-order mark.
bool is_source(const char *path);
void compile(Program *program, Toolchain toolchain);
Words script_command(const char *path, const char *text);

#endif
