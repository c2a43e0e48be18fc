// The inputs of the microbenchmarks.
#include "load/builtin/instances.h"
#include "programs/runner/builtin/catalogue.h"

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
    specimen->answer = (uint64_t)instance_answer(fixture->problem, &specimen->instance);
  }
  allocate_as_a_new_process();
}

static void make_fixture(Fixture *fixture) {
  const Kit *const kit = fixture->kit != NULL ? fixture->kit : &plain_kit;
  fixture->problem = kit->problem;
  for (uint64_t i = 0; i < 2 + ROTATED_VALUES / fixture->length && i < MOST_SPECIMENS; i++) {
    Specimen specimen = {.instance = generate(fixture, DEFAULT_SEED + i)};
    if (fixture->as_files) {
      const char *const path = scratch_path("specimen.in");
      instance_save(kit, &specimen.instance, path);
      specimen.fd = open_for_reading(path);
      specimen.bytes = file_size(path);
      specimen.answer = checksum_of(&specimen.instance);
      instance_free(&specimen.instance);
    }
    APPEND(fixture->specimens, specimen);
  }
  if (!fixture->as_files) {
    answer_specimens(fixture);
  }
}

static PartInput input_for(const Micro *micro, const Specimen *specimen) {
  if (micro->reader != NULL) {
    return reader_input(micro->fixture->problem, micro->reader->scan, specimen->fd);
  }
  return (PartInput){.kernel = micro->impl != NULL ? micro->impl->kernel : NULL,
                     .instance = specimen->instance,
                     .file = specimen->fd};
}

void micro_make_rotation(Micro *micro) {
  Fixture *const fixture = micro->fixture;
  if (fixture->specimens.count == 0) {
    make_fixture(fixture);
  }
  const size_t count = micro->repeats ? 1 : fixture->specimens.count;
  PartInput *const inputs = allocate(count, sizeof *inputs);
  Rotation *const rotation = &micro->rotation;
  *rotation = runner_rotation(call_floor, inputs, sizeof *inputs, count);
  rotation->answered = count;
  const bool is_floor = micro->impl == NULL && micro->reader == NULL;
  if (!is_floor) {
    rotation->call = micro->impl != NULL ? call_kernel : call_reader;
  }
  for (size_t i = 0; i < count; i++) {
    inputs[i] = input_for(micro, &fixture->specimens.items[i]);
    rotation->answers[i] = is_floor ? 0 : fixture->specimens.items[i].answer;
  }
}
