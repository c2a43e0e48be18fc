#include "kernel.h"

#include <stdlib.h>
#include <string.h>

bool source_drain(Source *source, uint32_t *values, size_t length) {
  for (size_t count = 0; count < length;) {
    const Block block = source->next(source);
    if (block.count == 0) {
      return false;
    }
    memcpy(values + count, block.values, block.count * sizeof *values);
    count += block.count;
  }
  return true;
}

uint32_t *source_collect(Source *source, size_t length) {
  uint32_t *const values = (uint32_t *)malloc(length * sizeof *values);
  if (values != NULL && !source_drain(source, values, length)) {
    free(values);
    return NULL;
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
