// The text of an input, built piece by piece.
#ifndef HEADROOM_TESTS_BYTES_H
#define HEADROOM_TESTS_BYTES_H

#include "kit.h"

// Empty when zeroed. Setting `size` to 0 reuses the memory.
typedef struct Bytes {
  uint8_t *data;
  size_t size;
  size_t capacity;
} Bytes;

// In the clean layout.
Bytes bytes_of_instance(const Kit *kit, const Instance *instance);

void bytes_add(Bytes *bytes, const void *data, size_t size);
void bytes_add_text(Bytes *bytes, const char *text);
void bytes_add_repeated(Bytes *bytes, char byte, size_t count);

// Adds exactly `size` bytes: spaces, then as many numbers of 1 to 10 `digits` as fit, each with a
// blank after it. Returns how many. None is 0 or above 2 * 10^9, and neighbours differ.
uint32_t bytes_add_numbers(Bytes *bytes, size_t size, size_t digits);

void bytes_free(Bytes *bytes);

#endif
