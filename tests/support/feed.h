// Bytes behind a descriptor: a file, or a pipe on which each read gets exactly one piece.
#ifndef HEADROOM_TESTS_FEED_H
#define HEADROOM_TESTS_FEED_H

#include <pthread.h>
#include <stdbool.h>

#include "support/bytes.h"

// A delivery is one of these, or the size of a pipe's pieces.
enum { AS_FILE = 0, BYTE_BY_BYTE = 1, AS_PIPE = 4096 };

// Up to this many pieces wait in the pipe. More need a thread to write them.
enum { PIPE_PIECES = 256 };

typedef struct Feed {
  int fd;
  int write_end;
  const Bytes *bytes;
  size_t piece;
  bool has_writer;
  pthread_t writer;
} Feed;

// The feed and the bytes must stay where they are until it is closed.
void feed_open(Feed *feed, const Bytes *bytes, size_t delivery);
void feed_close(Feed *feed);

#endif
