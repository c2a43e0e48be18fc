// What the stdio readers share: a stream beside the window, kept in step with it block by block.
#ifndef HEADROOM_STDIO_BLOCK_H
#define HEADROOM_STDIO_BLOCK_H

#include <unistd.h>

#include "read/scan.h"

// NULL on a pipe, where a block could not be handed back, and after a block has been.
static inline FILE *stdio_block_begin(Input *input) {
  if (!input->seekable) {
    return NULL;
  }
  if (input->stream == NULL) {
    input->stream = fdopen(dup(input->fd), "rb");
    if (input->stream == NULL || fseeko(input->stream, (off_t)input_tell(input), SEEK_SET) != 0) {
      return NULL;
    }
  }
  // A stream that has run ahead of the window met something that was not plain.
  return (uint64_t)ftello(input->stream) == input_tell(input) && !feof(input->stream)
             ? input->stream
             : NULL;
}

// Moves the window past a block in which every number was plain.
static inline void stdio_block_commit(Input *input) {
  input->offset = (uint64_t)ftello(input->stream);
  input->cursor = input->end;
  input->exhausted = false;
}

static inline int stdio_skip_blanks(FILE *stream) {
  int byte;
  do {
    byte = getc_unlocked(stream);
  } while (is_blank((uint32_t)byte));
  return byte;
}

#endif
