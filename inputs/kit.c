#include "kit.h"

#include <string.h>

const Kit *kit_named(const char *name) {
  for (size_t i = 0; i < kit_count; i++) {
    if (strcmp(kits[i]->problem->name, name) == 0) {
      return kits[i];
    }
  }
  return NULL;
}

const Shape *shape_named(const Kit *kit, const char *name) {
  for (size_t i = 0; i < kit->shape_count; i++) {
    if (strcmp(kit->shapes[i].name, name) == 0) {
      return &kit->shapes[i];
    }
  }
  return NULL;
}

Instance shape_generate(const Shape *shape, uint32_t length, uint64_t seed) {
  Instance instance = instance_create(length);
  Random random = {seed};
  shape->fill(&instance, &random);
  return instance;
}

void instance_write(const Kit *kit, const Instance *instance, FILE *stream) {
  const uint32_t header[] = {instance->header.length, instance->header.parameter};
  write_values(stream, header, kit->problem->parameter.name != NULL ? 2 : 1, ' ');
  write_values(stream, instance->values, instance->header.length, kit->separator);
}

void fill_uniform(Instance *instance, Random *random, uint32_t low, uint32_t high) {
  for (uint32_t i = 0; i < instance->header.length; i++) {
    instance->values[i] = random_between(random, low, high);
  }
}

void fill_ramp(Instance *instance, uint32_t low, uint32_t high) {
  for (uint32_t i = 0; i < instance->header.length; i++) {
    instance->values[i] = ramp(i, instance->header.length, low, high);
  }
}

void fill_mixed_lengths(Instance *instance, Random *random, uint32_t cap) {
  uint32_t most_digits = 1;
  for (uint32_t rest = cap; rest >= 10; rest /= 10) {
    most_digits++;
  }
  for (uint32_t i = 0; i < instance->header.length; i++) {
    instance->values[i] = random_with_digits(random, random_between(random, 1, most_digits), cap);
  }
}
