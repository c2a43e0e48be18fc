#include "problem.h"

#include <string.h>

const Impl *impl_named(const Problem *problem, const char *name) {
  for (size_t i = 0; i < problem->impl_count; i++) {
    if (strcmp(problem->impls[i].name, name) == 0) {
      return &problem->impls[i];
    }
  }
  return NULL;
}

const Impl *impl_default(const Problem *problem, CpuLevel level, uint32_t length) {
  for (size_t i = 0; i < COUNT_OF(problem->preferred) && problem->preferred[i] != NULL; i++) {
    const Impl *const impl = impl_named(problem, problem->preferred[i]);
    if (impl != NULL && impl->needs <= level && impl_serves(impl, length)) {
      return impl;
    }
  }
  return impl_reference(problem, length);
}

const Impl *impl_reference(const Problem *problem, uint32_t length) {
  const bool large = length > problem->length.statement.max && problem->large_reference != NULL;
  return impl_named(problem, large ? problem->large_reference : problem->reference);
}
