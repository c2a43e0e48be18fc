// The text of linked sources.
#ifndef HEADROOM_EXPORT_LAYOUT_H
#define HEADROOM_EXPORT_LAYOUT_H

#include "commands/export/source.h"

// What to leave out. Each also leaves out what those before it do.
typedef enum Trim {
  TRIM_NOTHING,
  TRIM_ALIGNMENT,
  TRIM_INNER_COMMENTS,
  TRIM_ALL_COMMENTS,
  TRIM_INDENTATION,
  TRIM_SPACES,
  TRIM_ALL_INDENTATION,
  TRIM_LINE_ENDS, // inside a definition
} Trim;

// The #if around code that needs this level, which is not the baseline.
const char *level_guard(CpuLevel level);

bool needs_posix(SourceFiles files);

// The system headers, then the wanted pieces.
void write_sources(FILE *stream, SourceFiles files, Trim trimmed);

#endif
