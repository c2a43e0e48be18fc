// An output folder. Files are written aside and renamed into place together, so that a run that
// fails or is interrupted leaves the earlier ones whole. One run holds a folder at a time.
#ifndef HEADROOM_OUTPUT_H
#define HEADROOM_OUTPUT_H

#include "base/words.h"

typedef struct Output {
  const char *folder;
  const char *staging;
  Words names;
  Words retired; // earlier files, which the commit removes unless it replaces them
} Output;

// Makes the folder if need be. Exits if it cannot be written or another run holds it.
Output output_open(const char *folder);

// Where to write the file `name`, which may hold slashes, until the commit.
const char *output_stage(Output *output, const char *name);
void output_write(Output *output, const char *name, const char *text);

void output_commit(Output *output);

// Copies a failing input, say, and gives its new path; or NULL if the folder takes no files.
const char *save_copy(const char *from, const char *folder, const char *name);

#endif
