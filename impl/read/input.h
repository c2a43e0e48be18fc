// A window that slides over a file or a pipe.
#ifndef HEADROOM_INPUT_H
#define HEADROOM_INPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "cpu.h"

enum {
  INPUT_CHUNK = 32768,   // stays in cache, and costs eight page faults
  INPUT_LOOKAHEAD = 128, // what input_refill keeps in view
  INPUT_MARGIN = 64,     // readable bytes before a buffered window
  INPUT_CEILING = 1 << 30,
};

typedef struct Input {
  const uint8_t *cursor; // never just after a digit that has been taken
  const uint8_t *end;
  int fd;
  bool seekable;
  bool exhausted;  // nothing follows `end`
  int error;       // an errno value; EFBIG past INPUT_CEILING
  uint64_t offset; // of `end` in the file
  uint64_t size;   // of a seekable file
  // If asked to, a scan may store values up to SHORT_MAX in 16 bits each, and then says so.
  bool wants_shorts;
  bool gave_shorts;
  // Sees each chunk as it arrives, and returns its length after rewriting it.
  size_t (*filter)(struct Input *input, uint8_t *chunk, size_t length);
  FILE *stream;  // opened by the stdio readers
  void *mapping; // made by the mmap reader
  uint8_t buffer[INPUT_MARGIN + INPUT_LOOKAHEAD + INPUT_CHUNK] ALIGNED(64);
} Input;

// The descriptor stays the caller's to close.
void input_open(Input *input, int fd);
void input_close(Input *input);

// Reads until INPUT_LOOKAHEAD bytes are in view or the input is exhausted.
void input_refill(Input *input);

// Reads to the end and looks at nothing: the floor under every reader.
static inline void input_skip_all(Input *input) {
  while (!input->exhausted) {
    input->cursor = input->end;
    input_refill(input);
  }
}

// Where the cursor stands in a seekable file.
static inline uint64_t input_tell(const Input *input) {
  return input->offset - (uint64_t)(input->end - input->cursor);
}

static inline bool is_digit(uint32_t byte) { return byte - '0' <= 9; }
static inline bool is_blank(uint32_t byte) { return byte == ' ' || byte - '\t' <= '\r' - '\t'; }

#endif
