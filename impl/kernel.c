#include "kernel.h"

#include <stdlib.h>
#include <string.h>

uint32_t *source_collect(Source *source, size_t length) {
  uint32_t *const values = malloc(length * sizeof *values);
  for (size_t count = 0; values != NULL && count < length;) {
    const Block block = source->next(source);
    if (block.count == 0) {
      free(values);
      return NULL;
    }
    memcpy(values + count, block.values, block.count * sizeof *values);
    count += block.count;
  }
  return values;
}

void reverse_values(uint32_t *values, size_t count) {
  for (size_t i = 0; i < count / 2; i++) {
    const uint32_t early = values[i];
    values[i] = values[count - 1 - i];
    values[count - 1 - i] = early;
  }
}
