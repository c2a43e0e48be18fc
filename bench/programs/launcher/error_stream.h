// Inside the launcher: a program's standard error. It goes through a pipe, so that no limit on
// files applies to it, and only its start and its end are kept.
#ifndef HEADROOM_LAUNCHER_ERROR_STREAM_H
#define HEADROOM_LAUNCHER_ERROR_STREAM_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct ErrorStream {
  int read_end;
  int write_end; // the program's
  int file;      // where it is kept
  off_t size;
} ErrorStream;

bool error_stream_open(ErrorStream *stream, int file);

// Moves what waits in the pipe to the file, and says how many bytes that was.
ssize_t error_stream_drain(ErrorStream *stream);

void error_stream_close(ErrorStream *stream);

#endif
