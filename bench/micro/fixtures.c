#include "micro/fixtures.h"

#include "base/cleanup.h"
#include "base/files.h"
#include "probe/workload.h"
#include "problem/cases.h"

enum { ROTATED_VALUES = 1 << 18, MOST_SPECIMENS = 1024, NINE_NINES = 999999999 };

// A length, and then that many numbers.
static const Problem plain_numbers = {
    .length = {"length", {1, DIGIT_FILE_NUMBERS}, {1, DIGIT_FILE_NUMBERS}},
    .value = {"number", {0, NINE_NINES}, {0, NINE_NINES}},
};
static const Kit plain_kit = {&plain_numbers, .separator = ' '};

typedef struct KnownFixture {
  Micro micro;
  Fixture fixture;
} KnownFixture;

static Instance generate(const Micro *micro, uint64_t seed) {
  if (micro->kit != NULL) {
    return shape_generate(shape_named(micro->kit, micro->kit->timing_shape), micro->length, seed);
  }
  Instance instance = instance_create(micro->length);
  Random random = {seed};
  if (micro->digits == 0) {
    fill_mixed_lengths(&instance, &random, NINE_NINES);
  }
  for (uint32_t i = 0; micro->digits > 0 && i < micro->length; i++) {
    instance.values[i] = random_with_digits(&random, micro->digits, NINE_NINES);
  }
  return instance;
}

static Specimen make_specimen(const Micro *micro, const Kit *kit, uint64_t seed) {
  Specimen specimen = {generate(micro, seed), .fd = -1};
  if (micro->impl != NULL) {
    specimen.answer = instance_answer(kit->problem, &specimen.instance);
    return specimen;
  }
  const char *const path = scratch_path("specimen.in");
  instance_save(kit, &specimen.instance, path);
  specimen.fd = open_for_reading(path);
  specimen.bytes = file_size(path);
  specimen.checksum = checksum_values(0, specimen.instance.values, micro->length);
  return specimen;
}

const Fixture *fixture_for(const Micro *micro) {
  static LIST_OF(KnownFixture *) known;
  FOR_EACH(each, known) {
    if (micros_share_inputs(&(*each)->micro, micro)) {
      return &(*each)->fixture;
    }
  }
  const Kit *const kit = micro->kit != NULL ? micro->kit : &plain_kit;
  KnownFixture *const made = allocate(1, sizeof *made);
  *made = (KnownFixture){*micro, {.problem = kit->problem}};
  for (uint64_t i = 0; i < 2 + ROTATED_VALUES / micro->length && i < MOST_SPECIMENS; i++) {
    APPEND(made->fixture.specimens, make_specimen(micro, kit, DEFAULT_SEED + i));
  }
  APPEND(known, made);
  return &made->fixture;
}
