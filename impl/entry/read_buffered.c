#include "entry/entry.h"

static uint8_t read_buffer[1 << 15];
static size_t buffer_size;
static size_t buffer_place;

static bool refill_buffer(FILE *file) {
  buffer_size = fread(read_buffer, 1, sizeof read_buffer, file);
  buffer_place = 0;
  return buffer_size > 0;
}

int next_byte(FILE *file) {
  return buffer_place < buffer_size || refill_buffer(file) ? read_buffer[buffer_place++] : EOF;
}
