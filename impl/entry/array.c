#include "entry/entry.h"

typedef struct Source {
  FILE *file;
  uint32_t min;
  uint32_t max;
} Source;

uint32_t *source_collect(const Source *source, size_t length) {
  uint32_t *const values = (uint32_t *)malloc(length * sizeof *values);
  for (size_t i = 0; values != NULL && i < length; i++) {
    values[i] = read_number(source->file, source->min, source->max);
  }
  return values;
}
