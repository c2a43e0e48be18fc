// Store every amount, then sweep. O(n) time, and 4 bytes a pot.
#include <stdlib.h>

#include "saksije/saksije.h"

Outcome saksije_array(Header header, Source *source) {
  uint32_t *const amounts = source_collect(source, header.length);
  if (amounts == NULL) {
    return unsolved();
  }
  const Sweep start = {0, 0};
  const Sweep sweep = sweep_pots(start, amounts, header.length, header.parameter);
  free(amounts);
  return sweep_outcome(sweep);
}
