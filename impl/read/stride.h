// What the vector readers share. Each looks at a span of 64 bytes as a bitmask of digits, and finds
// all the numbers that end in it at once. Except in `sieve`, spans overlap, so nothing is carried
// from one to the next.
#ifndef HEADROOM_STRIDE_H
#define HEADROOM_STRIDE_H

#include "cpu.h"
#include "read/scan.h"

enum {
  SPAN = 64,
  SPAN_ROOM = 48, // a span's 32 numbers, and the spare lanes of its last store
  // For the digits above the eighth: the number then fits 32 bits, and is still past any range.
  HIGH_DIGITS_CAP = 41,
};

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

// Not zero if the span holds more than `width` digits in a row.
static ALWAYS_INLINE uint64_t span_long_runs(uint64_t digits, uint32_t width) {
  uint64_t runs = digits & digits >> 1;
  runs &= runs >> 2;
  if (width >= 8) {
    runs &= runs >> 4;
  }
  return runs & runs >> (width + 1 - (width >= 8 ? 8 : 4));
}

// A bit for the blank after each number, past the bytes that the span shares with the one before.
static ALWAYS_INLINE uint64_t span_ends(uint64_t digits, uint32_t overlap) {
  return digits << 1 & ~digits & UINT64_MAX << overlap;
}

// Leaves the cursor at `next`, or before the unfinished number there.
static inline void span_stop(Input *input, const uint8_t *next) {
  while (next > input->cursor && is_digit(next[-1])) {
    next--;
  }
  input->cursor = next;
}

#endif
