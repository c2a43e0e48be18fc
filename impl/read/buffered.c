// A byte at a time from our own buffer, with the pointer in a register. What remains is a
// mispredicted branch whenever a number's length comes as a surprise.
#include "read/scan.h"

size_t scan_buffered(Input *input, Range range, uint32_t *values, size_t wanted) {
  input_refill(input);
  const uint8_t *cursor = input->cursor;
  // With no digit last in the window, the loop over digits needs no bounds check.
  const uint8_t *end = input->end;
  while (end > cursor && is_digit(end[-1])) {
    end--;
  }
  size_t count = 0;
  while (count < wanted && cursor < end) {
    const uint8_t *after = cursor;
    uint64_t value = 0;
    for (uint32_t digit; (digit = *after - (uint32_t)'0') <= 9; after++) {
      value = value * 10 + digit;
    }
    if (!is_blank(*after)) {
      break;
    }
    if (after > cursor) {
      if (after - cursor > PLAIN_DIGITS || !in_range(range, value)) {
        break;
      }
      values[count++] = (uint32_t)value;
    }
    cursor = after + 1;
  }
  input->cursor = cursor;
  return count;
}
