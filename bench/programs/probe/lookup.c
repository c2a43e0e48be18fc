// The probe's arguments.
#include <stdlib.h>
#include <string.h>

#include "cpu_cap.h"
#include "programs/probe/probe.h"
#include "read/readers.h"

void refuse(const char *name, const char *reason) {
  fprintf(stderr, "headroom-probe: %s: %s\n", name, reason);
  exit(2);
}

uint64_t lookup_number(const char *text) {
  if (*text == '\0' || text[strspn(text, "0123456789")] != '\0') {
    refuse(text, "not a whole number");
  }
  return strtoull(text, NULL, 10);
}

const Kit *lookup_kit(const char *name) {
  const Kit *const kit = kit_named(name);
  if (kit == NULL) {
    refuse(name, "no such problem");
  }
  return kit;
}

static void require_level(const char *name, CpuLevel needs) {
  if (needs > cpu_level()) {
    refuse(name, "this CPU cannot run it");
  }
}

Kernel *lookup_kernel(const Problem *problem, const char *name, uint32_t length) {
  const Impl *const impl =
      strcmp(name, "-") == 0 ? impl_reference(problem, length) : impl_named(problem, name);
  if (impl == NULL) {
    refuse(name, "no such kernel");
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
    refuse(name, "no such reader");
  }
  require_level(name, reader->needs);
  return reader->scan;
}
