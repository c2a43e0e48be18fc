// Sweep each block as it arrives. O(n) time and no memory, so none of the array's page faults.
#include "saksije/saksije.h"

Outcome saksije_stream(Header header, Source *source) {
  Sweep sweep = {0, 0};
  for (Block block; (block = source->next(source)).count > 0;) {
    sweep = sweep_pots(sweep, block.values, block.count, header.parameter);
  }
  return sweep_outcome(sweep);
}
