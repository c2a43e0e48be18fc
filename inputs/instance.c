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

// By hand: fprintf would make writing inputs the longest part of a study.
void write_values(FILE *stream, const uint32_t *values, size_t count, char separator) {
  enum { LONGEST = 11, BATCH = 1024 };
  char text[BATCH * LONGEST];
  for (size_t first = 0; first < count; first += BATCH) {
    char *start = text + sizeof text;
    for (size_t i = first + BATCH < count ? first + BATCH : count; i-- > first;) {
      *--start = (char)(i + 1 == count ? '\n' : separator);
      uint32_t rest = values[i];
      do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
      } while (rest > 0);
    }
    fwrite(start, 1, (size_t)(text + sizeof text - start), stream);
  }
}
