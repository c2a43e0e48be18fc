// Every implementation of every problem, against brute force and against the reference.
#include <inttypes.h>

#include "support/kernels.h"

static void make_valid(const Kit *kit, Instance *instance) {
  if (kit->repair != NULL) {
    kit->repair(instance);
  }
}

static uint32_t at_most(uint32_t value, uint32_t limit) { return value < limit ? value : limit; }

// The brute force may spend a step on each unit of the parameter.
static uint32_t small_parameter(const Problem *problem, uint64_t choice) {
  const Range range = problem->parameter.accepted;
  return at_most(range.min + (uint32_t)(choice % 5), range.max);
}

static void assert_matches_brute_force(Variant variant, Instance *instance) {
  make_valid(variant.kit, instance);
  assert_answer(variant, instance, variant.kit->brute_force(instance));
  instance_free(instance);
}

static void every_tiny_input_matches_brute_force(Variant variant) {
  const Problem *const problem = variant.kit->problem;
  for (uint32_t length = problem->length.accepted.min; length <= 6; length++) {
    for (uint32_t code = 0; code < 1U << 2 * length; code++) {
      trying("n = %" PRIu32 ", values from the base-4 digits of %" PRIu32, length, code);
      Instance instance = instance_create(length);
      instance.header.parameter = small_parameter(problem, code);
      for (uint32_t i = 0; i < length; i++) {
        instance.values[i] = problem->value.accepted.min + (code >> 2 * i & 3);
      }
      assert_matches_brute_force(variant, &instance);
    }
  }
}

static Instance short_instance(const Problem *problem, Random *random) {
  Instance instance =
      instance_create(random_between(random, problem->length.accepted.min, BRUTE_FORCE_LENGTH));
  instance.header.parameter = small_parameter(problem, random_next(random));
  return instance;
}

static void random_short_inputs_match_brute_force(Variant variant) {
  const Range range = variant.kit->problem->value.statement;
  for (uint64_t seed = 1; seed <= 400; seed++) {
    Random random = {seed};
    Instance instance = short_instance(variant.kit->problem, &random);
    const uint32_t spread = at_most(UINT32_C(2) << seed % 31, range.max - range.min);
    const uint32_t width = seed % 4 == 0 ? spread : spread % 1000;
    fill_uniform(&instance, &random, range.min, range.min + width);
    trying("uniform values, n = %" PRIu32 ", seed %" PRIu64, instance.header.length, seed);
    assert_matches_brute_force(variant, &instance);
  }
}

static void fill_extremes(Instance *instance, Random *random, const Field *field) {
  const uint32_t extremes[] = {field->accepted.min,  field->accepted.min + 1, field->statement.min,
                               field->statement.max, field->accepted.max - 1, field->accepted.max};
  for (uint32_t i = 0; i < instance->header.length; i++) {
    instance->values[i] = extremes[random_next(random) % COUNT_OF(extremes)];
  }
}

static void extreme_values_match_brute_force(Variant variant) {
  for (uint64_t seed = 1; seed <= 24; seed++) {
    Random random = {seed};
    Instance instance = short_instance(variant.kit->problem, &random);
    fill_extremes(&instance, &random, &variant.kit->problem->value);
    trying("extreme values, n = %" PRIu32 ", seed %" PRIu64, instance.header.length, seed);
    assert_matches_brute_force(variant, &instance);
  }
}

static void try_shape(Variant variant, const Shape *shape, uint32_t length, size_t block_size) {
  if (!within_reach(variant.impl, length) ||
      !in_range(variant.kit->problem->length.accepted, length)) {
    return;
  }
  const uint64_t seed = length + block_size;
  trying("%s --n %" PRIu32 " --seed %" PRIu64 ", in blocks of %zu", shape->name, length, seed,
         block_size);
  Instance instance = shape_generate(shape, length, seed);
  assert_agrees_with_reference(variant, &instance, block_size);
  instance_free(&instance);
}

// Vectors, bitset words, runs and blocks all have a power of two for their width.
static void lengths_around_every_width_agree(Variant variant) {
  const Kit *const kit = variant.kit;
  for (uint32_t width = 4; width <= 4 * BLOCK_CAPACITY; width *= 2) {
    const bool slow = variant.impl->max_length != 0 && width > 256;
    FOR_ROWS(shape, kit->shapes, slow ? 1 : kit->shape_count) {
      for (uint32_t length = width - 1; length <= width + 1; length++) {
        try_shape(variant, shape, length, BLOCK_CAPACITY);
      }
    }
  }
}

static void every_short_length_agrees(Variant variant) {
  for (uint32_t length = 1; length <= 130; length++) {
    try_shape(variant, shape_named(variant.kit, variant.kit->timing_shape), length, BLOCK_CAPACITY);
  }
}

static void awkward_blocks_agree(Variant variant) {
  static const size_t sizes[] = {1, 3, 7, 15, 16, 17, 33, 1023, 1025, 2047, UNEVEN_BLOCKS};
  const Kit *const kit = variant.kit;
  FOR_ALL(size, sizes) {
    const uint32_t length = variant.impl->max_length != 0 ? 100 : 4500;
    try_shape(variant, kit->shapes, length, *size);
    try_shape(variant, &kit->shapes[(size_t)(size - sizes) % kit->shape_count], length, *size);
  }
}

static void values_up_to_the_ceilings_agree(Variant variant) {
  const Problem *const problem = variant.kit->problem;
  for (uint64_t seed = 1; seed <= 4; seed++) {
    Random random = {seed};
    Instance instance = instance_create(at_most(1000, problem->length.accepted.max));
    instance.header.parameter = problem->parameter.accepted.max / (seed > 2 ? 3 : 1);
    if (seed % 2 == 0) {
      fill_extremes(&instance, &random, &problem->value);
    } else {
      fill_uniform(&instance, &random, problem->value.accepted.min, problem->value.accepted.max);
    }
    make_valid(variant.kit, &instance);
    trying("values up to the ceiling, seed %" PRIu64, seed);
    assert_agrees_with_reference(variant, &instance, BLOCK_CAPACITY);
    instance_free(&instance);
  }
  try_shape(variant, variant.kit->shapes, problem->length.statement.max + 1, BLOCK_CAPACITY);
}

int main(int argc, char **argv) {
  (void)argc;
  static const Check checks[] = {
      CHECK(every_tiny_input_matches_brute_force),
      CHECK(random_short_inputs_match_brute_force),
      CHECK(extreme_values_match_brute_force),
      CHECK(lengths_around_every_width_agree),
      CHECK(every_short_length_agrees),
      CHECK(awkward_blocks_agree),
      CHECK(values_up_to_the_ceilings_agree),
  };
  return run_checks(EACH_IMPL, checks, COUNT_OF(checks), argv);
}
