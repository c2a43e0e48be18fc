#include "instance.h"

#include <stdlib.h>

#include "solve.h"

_Noreturn static void exit_without_memory(void) {
  fputs("headroom: out of memory\n", stderr);
  exit(2);
}

Instance instance_create(uint32_t length) {
  const Instance instance = {{.length = length}, calloc(length, sizeof(uint32_t))};
  if (instance.values == NULL) {
    exit_without_memory();
  }
  return instance;
}

void instance_free(Instance *instance) {
  free(instance->values);
  instance->values = NULL;
}

bool instance_read(const Problem *problem, Reading *reading, Instance *instance) {
  *instance = (Instance){0};
  if (!read_header(problem, reading, &instance->header)) {
    return false;
  }
  const uint32_t length = instance->header.length;
  instance->values = source_collect(reading_values(reading, &problem->value, length), length);
  if (instance->values == NULL && !has_remark(&reading->refusal)) {
    exit_without_memory();
  }
  if (!reading_finish(reading)) {
    instance_free(instance);
  }
  return instance->values != NULL;
}

typedef struct MemorySource {
  Source source;
  Block rest;
} MemorySource;

static Block next_from_memory(Source *source) {
  Block *const rest = &((MemorySource *)source)->rest;
  const Block block = {rest->values, rest->count < BLOCK_CAPACITY ? rest->count : BLOCK_CAPACITY};
  rest->values += block.count;
  rest->count -= block.count;
  return block;
}

Outcome instance_run(const Instance *instance, Kernel *kernel) {
  MemorySource memory = {{next_from_memory}, {instance->values, instance->header.length}};
  return kernel(instance->header, &memory.source);
}

int64_t instance_answer(const Problem *problem, const Instance *instance) {
  const Outcome outcome =
      instance_run(instance, impl_reference(problem, instance->header.length)->kernel);
  if (!outcome.solved) {
    exit_without_memory();
  }
  return outcome.answer;
}

void instance_check_promises(const Problem *problem, const Instance *instance, Reading *reading) {
  if (problem->check_outcome != NULL) {
    const Impl *const reference = impl_reference(problem, instance->header.length);
    problem->check_outcome(reading, instance->header, instance_run(instance, reference->kernel));
  }
}

static void prepend_four_digits(char *end, uint32_t value) {
  end[-4] = (char)('0' + value / 1000);
  end[-3] = (char)('0' + value / 100 % 10);
  end[-2] = (char)('0' + value / 10 % 10);
  end[-1] = (char)('0' + value % 10);
}

// Returns its first digit, and may write three zeros before that. A loop over single digits would
// mispredict its end.
static char *prepend_value(char *end, uint32_t value) {
  for (; value >= 10000; value /= 10000, end -= 4) {
    prepend_four_digits(end, value % 10000);
  }
  prepend_four_digits(end, value);
  return end - 1 - (value >= 10) - (value >= 100) - (value >= 1000);
}

// By hand: fprintf would make writing inputs the longest part of a study.
void write_values(FILE *stream, const uint32_t *values, size_t count, char separator) {
  enum { LONGEST = 11, BATCH = 1024, SPARE_ZEROS = 3 };
  char text[SPARE_ZEROS + BATCH * LONGEST];
  for (size_t first = 0; first < count; first += BATCH) {
    char *start = text + sizeof text;
    for (size_t i = first + BATCH < count ? first + BATCH : count; i-- > first;) {
      *--start = (char)(i + 1 == count ? '\n' : separator);
      start = prepend_value(start, values[i]);
    }
    fwrite(start, 1, (size_t)(text + sizeof text - start), stream);
  }
}
