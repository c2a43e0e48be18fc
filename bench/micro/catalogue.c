#include "micro/catalogue.h"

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

static void add_kernels(Micros *micros, const Kit *kit, uint32_t length) {
  const Problem *const problem = kit->problem;
  for (const Impl *impl = problem->impls; impl < problem->impls + problem->impl_count; impl++) {
    if (worth_timing(problem, impl, length)) {
      APPEND(*micros, (Micro){KIND_KERNEL, kit, impl, .length = length});
      if (length == problem->length.statement.max) {
        APPEND(*micros, (Micro){KIND_REPEATED, kit, impl, .length = length});
      }
    }
  }
}

static void add_readers(Micros *micros, Micro floor) {
  APPEND(*micros, floor);
  for (size_t i = 0; i < reader_count; i++) {
    floor.reader = &readers[i];
    APPEND(*micros, floor);
  }
}

Micros micro_catalogue(void) {
  Micros micros = {0};
  for (size_t i = 0; i < kit_count; i++) {
    const Kit *const kit = kits[i];
    for (size_t j = 0; j < COUNT_OF(kit->growth_lengths) && kit->growth_lengths[j] != 0; j++) {
      add_kernels(&micros, kit, kit->growth_lengths[j]);
    }
    add_readers(&micros, (Micro){KIND_READER, kit, .length = kit->problem->length.statement.max});
  }
  for (uint32_t digits = 0; digits <= MOST_DIGITS; digits++) {
    add_readers(&micros, (Micro){KIND_DIGITS, .length = DIGIT_FILE_NUMBERS, .digits = digits});
  }
  return micros;
}

bool micro_available(const Micro *micro) {
  return (micro->impl == NULL || micro->impl->needs <= cpu_level()) &&
         (micro->reader == NULL || micro->reader->needs <= cpu_level());
}

bool micros_share_inputs(const Micro *first, const Micro *second) {
  return first->kit == second->kit && first->length == second->length &&
         first->digits == second->digits && (first->impl == NULL) == (second->impl == NULL);
}

const char *micro_name(const Micro *micro) {
  const char *subject = micro->reader != NULL ? micro->reader->name : FLOOR_READER;
  subject = micro->impl != NULL ? micro->impl->name : subject;
  if (micro->kind == KIND_DIGITS) {
    return format("digits/%s/%s", subject,
                  micro->digits > 0 ? format("%" PRIu32, micro->digits) : "mixed");
  }
  return format("%s/%s/%s/%" PRIu32, kind_names[micro->kind], micro->kit->problem->name, subject,
                micro->length);
}
