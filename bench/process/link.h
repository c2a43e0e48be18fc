// One direction of a dialogue. It is a bare pipe from the writer to the reader; or, for a
// transcript, two pipes with us between them. We keep its ends open, so that no writer is killed by
// SIGPIPE, and so that the reader's end of file can be held back. Only dialogue.c needs it.
#ifndef HEADROOM_LINK_H
#define HEADROOM_LINK_H

#include <poll.h>
#include <sys/types.h>

#include "process/transcript.h"

typedef struct PipeLink {
  int writer_end; // these two are the programs'
  int reader_end;
  ino_t writer_pipe;
  ino_t reader_pipe;

  int source; // these two are ours, and each is -1 once it is closed
  int sink;
  bool holds_end_of_file;
  bool has_no_reader; // so we take what is written, and drop it

  Transcript *transcript; // or NULL
  Direction direction;
  char block[1 << 14];
  size_t block_size; // what we have read, and the part of it that we have passed on
  size_t passed;
} PipeLink;

void link_open(PipeLink *link, Direction direction, Transcript *transcript);
// Once both programs have been started.
void link_hand_over(PipeLink *link);

// What it waits for, which may be nothing; and a step, once that has happened.
struct pollfd link_wait(const PipeLink *link);
void link_step(PipeLink *link);

// Whether the reader has taken all that was written.
bool link_is_empty(const PipeLink *link);
// From now on, the reader gets its end of file as soon as the writer has ended.
void link_release(PipeLink *link);
void link_close(PipeLink *link);

#endif
