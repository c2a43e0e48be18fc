// Eight bytes at a time in a 64-bit register, on any CPU. Arithmetic finds where numbers end and
// three multiplications convert eight digits, so a number's length costs no branch.
#include <string.h>

#include "read/stride.h"

static inline uint64_t swar_load(const uint8_t *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
  word = __builtin_bswap64(word);
#endif
  return word;
}

// The top bit of each byte from `low` to `high`. Every byte must be below 128.
static inline uint64_t swar_between(uint64_t word, uint8_t low, uint8_t high) {
  return (word + EACH_BYTE(0x80U - low)) & ~(word + EACH_BYTE(0x7FU - high)) & EACH_BYTE(0x80);
}

// The span's digits as a bitmask. False if it holds anything but digits and blanks.
static inline bool swar_classify(const uint8_t *span, uint64_t *digits) {
  uint64_t known = EACH_BYTE(0x80);
  *digits = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < SPAN; i += 8) {
    const uint64_t word = swar_load(span + i);
    const uint64_t digit = swar_between(word, '0', '9');
    known &= ~word & (digit | swar_between(word, ' ', ' ') | swar_between(word, '\t', '\r'));
    // The multiplication gathers the eight top bits into the top byte.
    *digits |= (digit * UINT64_C(0x0002040810204081)) >> 56 << i;
  }
  return known == EACH_BYTE(0x80);
}

// The value of eight digits, the first in the lowest byte. A byte of zero counts as the digit 0.
static inline uint64_t eight_digits(uint64_t word) {
  word = ((word & EACH_BYTE(0x0F)) * (10 << 8 | 1)) >> 8 & UINT64_C(0x00FF00FF00FF00FF);
  word = (word * (100 << 16 | 1)) >> 16 & UINT64_C(0x0000FFFF0000FFFF);
  return (word * (UINT64_C(10000) << 32 | 1)) >> 32;
}

// The value of the first `length` bytes, 1 to 8 digits.
static inline uint64_t swar_convert(const uint8_t *bytes, uint32_t length) {
  return eight_digits(swar_load(bytes) << (64 - 8 * length));
}

static inline uint64_t swar_number(const uint8_t *bytes, uint32_t length) {
  if (length <= 8) {
    return swar_convert(bytes, length);
  }
  const uint32_t first = bytes[0] & 0x0FU;
  const uint64_t leading = length == 9 ? first : first * 10 + (bytes[1] & 0x0FU);
  return leading * 100000000 + swar_convert(bytes + length - 8, 8);
}

size_t scan_swar(Input *input, Range range, uint32_t *values, size_t wanted) {
  input_refill(input);
  const uint8_t *span = input->cursor;
  size_t count = 0;
  uint64_t digits;
  // Each span starts after the last number of the one before. A conversion loads up to 7 more.
  while (input->end - span >= SPAN + 8 && wanted - count >= SPAN_ROOM &&
         swar_classify(span, &digits)) {
    uint64_t starts = digits & ~(digits << 1);
    uint64_t ends = digits << 1 & ~digits;
    if (ends == 0) {
      break;
    }
    const uint8_t *const next = span + SPAN - __builtin_clzll(ends);
    for (; ends != 0; starts &= starts - 1, ends &= ends - 1) {
      const uint8_t *const number = span + __builtin_ctzll(starts);
      const uint32_t length = (uint32_t)(__builtin_ctzll(ends) - __builtin_ctzll(starts));
      const uint64_t value = swar_number(number, length);
      if (length > PLAIN_DIGITS || !in_range(range, value)) {
        input->cursor = number;
        return count;
      }
      values[count++] = (uint32_t)value;
    }
    span = next;
  }
  input->cursor = span;
  return count;
}
