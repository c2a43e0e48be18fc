// Names in a request.
#include <string.h>

#include "cpu_cap.h"
#include "programs/runner/builtin/builtin.h"
#include "read/readers.h"

const Kit *lookup_kit(const char *name) {
  const Kit *const kit = kit_named(name);
  if (kit == NULL) {
    runner_refuse(name, "no such problem");
  }
  return kit;
}

static void require_level(const char *name, CpuLevel needs) {
  if (needs > cpu_level()) {
    runner_refuse(name, "this CPU cannot run it");
  }
}

Kernel *lookup_kernel(const Problem *problem, const char *name, uint32_t length) {
  const Impl *const impl =
      strcmp(name, "-") == 0 ? impl_reference(problem, length) : impl_named(problem, name);
  if (impl == NULL) {
    runner_refuse(name, "no such kernel");
  }
  require_level(name, impl->needs);
  return impl->kernel;
}

Scan *lookup_scan(const char *name) {
  if (strcmp(name, "-") == 0) {
    return NULL;
  }
  const Reader *const reader = reader_named(name);
  if (reader == NULL) {
    runner_refuse(name, "no such reader");
  }
  require_level(name, reader->needs);
  return reader->scan;
}
