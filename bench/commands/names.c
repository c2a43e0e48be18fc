#include "commands/names.h"

void fail_unknown(const char *kind, const char *name, Words valid) {
  fail(EXIT_TROUBLE, "unknown %s '%s'; choose from %s", kind, name, join(valid, ", "));
}

static size_t require_among(const char *kind, const char *name, Words valid) {
  for (size_t i = 0; i < valid.count; i++) {
    if (same_text(valid.items[i], name)) {
      return i;
    }
  }
  fail_unknown(kind, name, valid);
}

const Kit *require_kit(const char *name) {
  Words valid = {0};
  for (size_t i = 0; i < kit_count; i++) {
    APPEND(valid, kits[i]->problem->name);
  }
  return kits[require_among("problem", name, valid)];
}

const Shape *require_shape(const Kit *kit, const char *name) {
  Words valid = {0};
  for (size_t i = 0; i < kit->shape_count; i++) {
    APPEND(valid, kit->shapes[i].name);
  }
  return &kit->shapes[require_among("shape", name, valid)];
}

const Impl *require_impl(const Kit *kit, const char *name) {
  Words valid = {0};
  for (size_t i = 0; i < kit->problem->impl_count; i++) {
    APPEND(valid, kit->problem->impls[i].name);
  }
  return &kit->problem->impls[require_among("implementation", name, valid)];
}

const Reader *require_reader(const char *name) {
  Words valid = {0};
  for (size_t i = 0; i < reader_count; i++) {
    APPEND(valid, readers[i].name);
  }
  return &readers[require_among("reader", name, valid)];
}

Kits select_kits(const char *name) {
  Kits selected = {0};
  for (size_t i = 0; i < kit_count; i++) {
    if (name == NULL || kits[i] == require_kit(name)) {
      APPEND(selected, kits[i]);
    }
  }
  return selected;
}
