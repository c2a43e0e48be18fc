#include <string.h>

#include "read/input.h"

// The unread bytes move to just before the next chunk, with blanks before them.
void input_refill(Input *input) {
  uint8_t *const chunk = input->buffer + INPUT_MARGIN + INPUT_LOOKAHEAD;
  if (input->end - input->cursor < INPUT_LOOKAHEAD && !input->exhausted) {
    const size_t unread = (size_t)(input->end - input->cursor);
    memmove(chunk - unread, input->cursor, unread);
    memset(chunk - unread - INPUT_MARGIN, ' ', INPUT_MARGIN);
    input->cursor = chunk - unread;
    input->end = chunk + fread(chunk, 1, INPUT_CHUNK, input->stream);
    input->exhausted = input->end < chunk + INPUT_CHUNK;
  }
}
