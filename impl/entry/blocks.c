#include "entry/entry.h"
#include "kernel.h"

typedef struct Numbers {
  Source source; // first, so that `next` can find the rest
  FILE *file;
  size_t remaining;
  uint32_t min;
  uint32_t max;
} Numbers;

Block next_numbers(Source *source) {
  static uint32_t values[BLOCK_CAPACITY];
  Numbers *const numbers = (Numbers *)source;
  Block block = {values, 0};
  for (; block.count < BLOCK_CAPACITY && block.count < numbers->remaining; block.count++) {
    values[block.count] = read_number(numbers->file, numbers->min, numbers->max);
  }
  numbers->remaining -= block.count;
  return block;
}
