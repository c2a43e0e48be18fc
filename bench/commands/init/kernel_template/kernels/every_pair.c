// A kernel is one function. It gets the input's numbers, and returns a digest of its answer.
#include <headroom.h>

uint64_t headroom_kernel(const HeadroomInput *input) {
  const size_t count = (size_t)input->numbers[0];
  const int64_t *const values = input->numbers + 1;
  uint64_t pairs = 0;
  for (size_t j = 0; j < count; j++) {
    for (size_t i = 0; i < j; i++) {
      pairs += values[i] > values[j];
    }
  }
  return pairs;
}
