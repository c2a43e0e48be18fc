// The inputs of the microbenchmarks.
#include "load/builtin/instances.h"
#include "programs/micro/catalogue.h"
#include "programs/probe/workload.h"

enum { ROTATED_VALUES = 1 << 18, MOST_SPECIMENS = 1024, NINE_NINES = 999999999 };

// A length, and then that many numbers.
static const Problem plain_numbers = {
    .length = {.name = "length",
               .statement = {1, DIGIT_FILE_NUMBERS},
               .accepted = {1, DIGIT_FILE_NUMBERS}},
    .value = {.name = "number", .statement = {0, NINE_NINES}, .accepted = {0, NINE_NINES}},
};
static const Kit plain_kit = {.problem = &plain_numbers, .separator = ' '};

static Instance generate(const Fixture *fixture, uint64_t seed) {
  if (fixture->kit != NULL) {
    return shape_generate(shape_named(fixture->kit, fixture->kit->timing_shape), fixture->length,
                          seed);
  }
  Instance instance = instance_create(fixture->length);
  Random random = {seed};
  if (fixture->digits == 0) {
    fill_mixed_lengths(&instance, &random, NINE_NINES);
  }
  for (uint32_t i = 0; fixture->digits > 0 && i < fixture->length; i++) {
    instance.values[i] = random_with_digits(&random, fixture->digits, NINE_NINES);
  }
  return instance;
}

// On a short input, nearly all of the reference's time would go to faults in fresh pages.
static void answer_specimens(Fixture *fixture) {
  allocate_with_reuse();
  FOR_EACH(specimen, fixture->specimens) {
    specimen->answer = instance_answer(fixture->problem, &specimen->instance);
  }
  allocate_as_a_new_process();
}

void fixture_make(Fixture *fixture) {
  const Kit *const kit = fixture->kit != NULL ? fixture->kit : &plain_kit;
  fixture->problem = kit->problem;
  for (uint64_t i = 0; i < 2 + ROTATED_VALUES / fixture->length && i < MOST_SPECIMENS; i++) {
    Specimen specimen = {.instance = generate(fixture, DEFAULT_SEED + i)};
    if (fixture->as_files) {
      const char *const path = scratch_path("specimen.in");
      instance_save(kit, &specimen.instance, path);
      specimen.fd = open_for_reading(path);
      specimen.bytes = file_size(path);
      specimen.checksum = checksum_values(0, specimen.instance.values, fixture->length);
      instance_free(&specimen.instance);
    }
    APPEND(fixture->specimens, specimen);
  }
  if (!fixture->as_files) {
    answer_specimens(fixture);
  }
}
