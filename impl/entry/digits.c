#include "entry/entry.h"

uint32_t read_number(FILE *file, uint32_t min, uint32_t max) {
  int byte = next_byte(file);
  while (byte == ' ' || (byte >= '\t' && byte <= '\r')) {
    byte = next_byte(file);
  }
  const bool found = byte >= '0' && byte <= '9';
  uint64_t value = 0;
  for (; byte >= '0' && byte <= '9' && value <= max; byte = next_byte(file)) {
    value = value * 10 + (uint32_t)(byte - '0');
  }
  require(found && byte <= ' ' && value >= min && value <= max,
          "a number is missing or out of range");
  return (uint32_t)value;
}
