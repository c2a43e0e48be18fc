// An input seen as text: its encoding, and the line that the cursor is on.
#ifndef HEADROOM_TEXT_H
#define HEADROOM_TEXT_H

#include "read/input.h"

typedef enum Encoding { ENCODING_BYTES, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

typedef struct LineCount {
  uint64_t breaks;
  uint8_t last_byte;
} LineCount;

typedef struct TextInput {
  Input input; // first, so that a filter can find the rest
  Encoding encoding;
  bool has_half_unit; // a chunk of UTF-16 ended in the middle of a character
  uint8_t half_unit;
  LineCount lines; // up to the window's end; kept only for what cannot be read twice
} TextInput;

// Opens the input and passes any byte-order mark. UTF-16 reaches the window as one byte a
// character.
void text_open(TextInput *text, int fd);

// The cursor's line, from 1; at the end of the input, the last line.
uint64_t text_line(const TextInput *text);

#endif
