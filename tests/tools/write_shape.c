// What `headroom gen PROBLEM SHAPE` writes, for a platform on which only the solvers are built.
#include "kit.h"

int main(int argc, char **argv) {
  const Kit *const kit = argc == 3 ? kit_named(argv[1]) : NULL;
  const Shape *const shape = kit != NULL ? shape_named(kit, argv[2]) : NULL;
  if (shape == NULL) {
    fputs("usage: write_shape PROBLEM SHAPE\n", stderr);
    return 2;
  }
  Instance instance = shape_generate(shape, kit->problem->length.statement.max, DEFAULT_SEED);
  instance_write(kit, &instance, stdout);
  instance_free(&instance);
  return fflush(stdout) == 0 ? 0 : 2;
}
