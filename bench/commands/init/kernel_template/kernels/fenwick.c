// A Fenwick tree counts how many of the earlier values are not larger.
#include <headroom.h>
#include <stdlib.h>

uint64_t headroom_kernel(const HeadroomInput *input) {
  const size_t count = (size_t)input->numbers[0];
  const int64_t *const values = input->numbers + 1;
  uint32_t *const tree = calloc(count + 1, sizeof *tree);
  if (tree == NULL) {
    abort();
  }
  // A call of headroom_start() here would leave the lines above out of the time.
  uint64_t pairs = 0;
  for (size_t j = 0; j < count; j++) {
    pairs += j;
    for (size_t place = (size_t)values[j]; place > 0; place &= place - 1) {
      pairs -= tree[place];
    }
    for (size_t place = (size_t)values[j]; place <= count; place += place & -place) {
      tree[place]++;
    }
  }
  free(tree); // it is called many times, so it must not leak
  return pairs;
}
