// For what a test needs from the system, as opposed to what it checks.
#ifndef HEADROOM_TESTS_REQUIRE_H
#define HEADROOM_TESTS_REQUIRE_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(bool succeeded, const char *call) {
  if (!succeeded) {
    perror(call);
    abort();
  }
}

#endif
