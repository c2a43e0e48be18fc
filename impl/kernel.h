// What every implementation is: a function from a header and a source of values to an answer.
#ifndef HEADROOM_KERNEL_H
#define HEADROOM_KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { BLOCK_CAPACITY = 2048 };

// The numbers before the values: how many follow, and the problem's parameter if it has one.
typedef struct Header {
  uint32_t length;
  uint32_t parameter;
} Header;

// Valid until the next is asked for. Empty after the last value, or once the input is refused.
typedef struct Block {
  const uint32_t *values;
  size_t count;
} Block;

// Delivers at most `length` values, each within the problem's ceiling.
typedef struct Source {
  Block (*next)(struct Source *source);
} Source;

typedef struct Outcome {
  bool solved; // false when memory ran out or the values ended early
  int64_t answer;
  int64_t surplus; // how far the values miss a total that the header announces
} Outcome;

typedef Outcome Kernel(Header header, Source *source);

static inline Outcome solved(int64_t answer) {
  const Outcome outcome = {true, answer, 0};
  return outcome;
}

static inline Outcome unsolved(void) {
  const Outcome outcome = {false, 0, 0};
  return outcome;
}

// Stores all `length` values. False if they end early.
bool source_drain(Source *source, uint32_t *values, size_t length);

// All `length` values in memory from malloc, or NULL.
uint32_t *source_collect(Source *source, size_t length);

void reverse_values(uint32_t *values, size_t count);

#endif
