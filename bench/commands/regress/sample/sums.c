// A number of steps, and for each a place and a value. It adds the value there, and prints the sum
// before that place. As in most tests of a library, reading and writing cost the most.
#include <inttypes.h>

#include "fenwick.h"
#include "numbers.h"

int main(void) {
  for (int64_t steps = take_number(); steps > 0; steps--) {
    const uint32_t place = (uint32_t)(take_number() % PLACES);
    add(place, take_number());
    printf("%" PRId64 "\n", sum_before(place));
  }
  return 0;
}
