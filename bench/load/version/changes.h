// What has changed in a file between a commit and the working tree.
#ifndef HEADROOM_CHANGES_H
#define HEADROOM_CHANGES_H

#include "model/snapshot.h"

typedef struct ChangedLine {
  const char *file; // from the top
  uint32_t line;    // in the working tree
  const char *text; // trimmed
  bool was_removed; // the text is the commit's, and stood before that line
} ChangedLine;

typedef LIST_OF(ChangedLine) ChangedLines;

// But for blank lines and changes of spacing. Every line of a new file has changed.
ChangedLines changed_lines(const Snapshot *commit, const char *file);

// The one that last changed it, or NULL if it is not committed.
const char *commit_of_line(const Snapshot *commit, ChangedLine line);

#endif
