// What a solution read and wrote, as an .interaction file of the ICPC format has it: "<" starts
// each line that it got, ">" each that it wrote, and "---" stands between two passes.
#ifndef HEADROOM_TRANSCRIPT_H
#define HEADROOM_TRANSCRIPT_H

#include "base/base.h"

typedef enum Direction { TO_SOLUTION = '<', FROM_SOLUTION = '>' } Direction;

// It takes no more than this from one run.
enum { MOST_TRANSCRIPT_BYTES = 16 << 20 };

typedef struct Transcript {
  FILE *stream;
  FILE *replies; // unless NULL, this gets just what was sent to it, and `stream` just what it wrote
  size_t size;
  Direction open_line; // of the last line, if that has not ended; or 0
} Transcript;

void transcript_add(Transcript *transcript, Direction direction, const char *bytes, size_t count);
void transcript_add_file(Transcript *transcript, Direction direction, const char *path);
void transcript_end_line(Transcript *transcript);
// The first pass replaces all that it holds, since a test may be run again.
void transcript_begin_pass(Transcript *transcript, uint32_t pass);

#endif
