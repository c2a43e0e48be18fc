// A byte at a time from stdio, unlocked. It drops fscanf's interpreter, but every byte still
// checks and moves a pointer that lives in the FILE.
#include "read/stdio_block.h"

size_t scan_getchar(Input *input, Range range, uint32_t *values, size_t wanted) {
  FILE *const stream = stdio_block_begin(input);
  if (stream == NULL) {
    return 0;
  }
  for (size_t i = 0; i < wanted; i++) {
    uint32_t byte = (uint32_t)stdio_skip_blanks(stream);
    uint64_t value = 0;
    for (size_t digits = 0; is_digit(byte) && digits < PLAIN_DIGITS; digits++) {
      value = value * 10 + (byte - '0');
      byte = (uint32_t)getc_unlocked(stream);
    }
    if (!is_blank(byte) || !in_range(range, value)) {
      return 0;
    }
    values[i] = (uint32_t)value;
  }
  stdio_block_commit(input);
  return wanted;
}
