// One fscanf a number: the reader of most first attempts. Each call interprets the format, locks
// the stream and copies the digits aside before it converts them.
#include <inttypes.h>

#include "read/stdio_block.h"

size_t scan_scanf(Input *input, Range range, uint32_t *values, size_t wanted) {
  FILE *const stream = stdio_block_begin(input);
  if (stream == NULL) {
    return 0;
  }
  for (size_t i = 0; i < wanted; i++) {
    // fscanf would take a sign, and "-0" would pass the range check.
    const int first = ungetc(stdio_skip_blanks(stream), stream);
    uint64_t value;
    // NOLINTNEXTLINE(cert-err34-c): the width rules out overflow.
    if (fscanf(stream, "%10" SCNu64, &value) != 1 || !is_blank((uint32_t)getc_unlocked(stream)) ||
        !is_digit((uint32_t)first) || !in_range(range, value)) {
      return 0;
    }
    values[i] = (uint32_t)value;
  }
  stdio_block_commit(input);
  return wanted;
}
