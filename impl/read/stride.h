// What the vector readers share. Each looks at a span of 64 bytes as two bitmasks, digits and
// blanks, and finds all the numbers that end in it at once. A span starts far enough back to hold
// the whole of its first number, so that nothing is carried from one span to the next.
#ifndef HEADROOM_STRIDE_H
#define HEADROOM_STRIDE_H

#include "cpu.h"
#include "read/scan.h"

enum {
  SPAN = 64,
  SPAN_ROOM = 48, // a span's 30 numbers, and the spare lanes of its last store
  // For the digits above the eighth: the number then fits 32 bits, and is still past any range.
  HIGH_DIGITS_CAP = 41,
};

// How many of a span's bytes are old, for numbers of up to `width` digits.
static ALWAYS_INLINE uint32_t span_overlap(uint32_t width) { return width + 1; }
static ALWAYS_INLINE uint32_t span_stride(uint32_t width) { return SPAN - span_overlap(width); }

// Not zero if the span holds more than `width` digits in a row.
static ALWAYS_INLINE uint64_t span_long_runs(uint64_t digits, uint32_t width) {
  uint64_t runs = digits & digits >> 1;
  runs &= runs >> 2;
  if (width >= 8) {
    runs &= runs >> 4;
  }
  return runs & runs >> (width + 1 - (width >= 8 ? 8 : 4));
}

// A bit for the blank after each number, among the span's new bytes.
static ALWAYS_INLINE uint64_t span_ends(uint64_t digits, uint32_t width) {
  return digits << 1 & ~digits & UINT64_MAX << span_overlap(width);
}

// Leaves the cursor at `next`, or before the unfinished number there.
static inline void span_stop(Input *input, const uint8_t *next) {
  while (next > input->cursor && is_digit(next[-1])) {
    next--;
  }
  input->cursor = next;
}

#endif
