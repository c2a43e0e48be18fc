#include "entry/entry.h"

uint32_t read_number(FILE *file, uint32_t min, uint32_t max) {
  int64_t value = -1;
  // NOLINTNEXTLINE(cert-err34-c): what overflows is out of range too.
  require(fscanf(file, "%" SCNd64, &value) == 1 && value >= min && value <= max,
          "a number is missing or out of range");
  return (uint32_t)value;
}
