// An output folder. Files are written aside and renamed into place together, so that a run that
// fails or is interrupted leaves the earlier ones whole. One run holds a folder at a time. Only
// files that headroom wrote are ever replaced or deleted.
#ifndef HEADROOM_OUTPUT_H
#define HEADROOM_OUTPUT_H

#include "base/ownership.h"

typedef struct Output {
  const char *folder;
  const char *staging;
  Words names;
  Words retired; // earlier files, which the commit removes if they are ours and not replaced
  OwnFiles own;
  bool is_for_editing; // its files become the user's at once, so no list of them is kept
} Output;

// Makes the folder if need be. Exits if it cannot be written or another run holds it.
Output output_open(const char *folder);

// Exits if a file that is not ours is in the way of one of these. The commit checks that too, but a
// command calls this before it measures, so that no work is lost.
void output_claim(const char *folder, Words names);

// Where to write the file `name`, which may hold slashes, until the commit.
const char *output_stage(Output *output, const char *name);
void output_write(Output *output, const char *name, const char *text);

void output_commit(Output *output);

// Writes a new file at once. False if it cannot, or the name is taken.
bool output_try_to_save(Output *output, const char *name, const char *text);

// Copies a file, and gives its new path; or NULL if the folder takes no files. It replaces `name`.
const char *save_copy(const char *from, const char *folder, const char *name);

// Paths of a test's files. A test may lack its answer.
typedef struct TestFiles {
  const char *input;
  const char *answer;
  const char *interaction; // of one run on it, or NULL
} TestFiles;

// Copies them to STEM.in, STEM.ans and STEM.interaction or, if those names hold something else, to
// STEM-2.in and so on. The input's path is NULL if the folder takes no files.
TestFiles save_numbered(TestFiles test, const char *folder, const char *stem);

#endif
