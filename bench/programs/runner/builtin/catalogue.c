#include "programs/runner/builtin/catalogue.h"

#include <inttypes.h>

#include "cpu_cap.h"

// Past these sizes, one iteration of a quadratic implementation takes seconds.
static bool worth_timing(const Problem *problem, const Impl *impl, uint32_t length) {
  if (impl->checked_length != 0) {
    return length <= 4 * impl->checked_length;
  }
  return impl->max_length == 0 ||
         (impl_serves(impl, length) && length <= 10 * problem->length.statement.max);
}

static const char *name_of(Kind kind, const Fixture *fixture, const char *part) {
  if (kind == KIND_DIGITS) {
    return format("digits/%s/%s", part,
                  fixture->digits > 0 ? format("%" PRIu32, fixture->digits) : "mixed");
  }
  return format("%s/%s/%s/%" PRIu32, kind_names[kind], fixture->kit->problem->name, part,
                fixture->length);
}

static void add_kernels(Micros *micros, Fixture *fixture) {
  const Problem *const problem = fixture->kit->problem;
  for (const Impl *impl = problem->impls; impl < problem->impls + problem->impl_count; impl++) {
    const Kind last =
        fixture->length == problem->length.statement.max ? KIND_REPEATED : KIND_KERNEL;
    for (Kind kind = KIND_KERNEL; kind <= last && worth_timing(problem, impl, fixture->length);
         kind++) {
      APPEND(*micros, (Micro){.name = name_of(kind, fixture, impl->name),
                              .fixture = fixture,
                              .available = impl->needs <= cpu_level(),
                              .impl = impl,
                              .repeats = kind == KIND_REPEATED});
    }
  }
}

static void add_readers(Micros *micros, Kind kind, Fixture *fixture) {
  fixture->as_files = true;
  APPEND(
      *micros,
      (Micro){.name = name_of(kind, fixture, FLOOR_READER), .fixture = fixture, .available = true});
  for (const Reader *reader = readers; reader < readers + reader_count; reader++) {
    APPEND(*micros, (Micro){.name = name_of(kind, fixture, reader->name),
                            .fixture = fixture,
                            .available = reader->needs <= cpu_level(),
                            .reader = reader});
  }
}

Micros micro_catalogue(void) {
  Micros micros = {0};
  for (size_t i = 0; i < kit_count; i++) {
    const Kit *const kit = kits[i];
    for (size_t j = 0; j < COUNT_OF(kit->growth_lengths) && kit->growth_lengths[j] != 0; j++) {
      add_kernels(&micros, NEW(Fixture, {.kit = kit, .length = kit->growth_lengths[j]}));
    }
    add_readers(&micros, KIND_READER,
                NEW(Fixture, {.kit = kit, .length = kit->problem->length.statement.max}));
  }
  for (uint32_t digits = 0; digits <= MOST_DIGITS; digits++) {
    add_readers(&micros, KIND_DIGITS,
                NEW(Fixture, {.length = DIGIT_FILE_NUMBERS, .digits = digits}));
  }
  return micros;
}
