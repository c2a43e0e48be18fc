// Linked into a sanitized headroom-launch. The search for leaks doubles the cost of each of its
// thousands of runs, so it is made only in the tests that take the launcher down all its paths.
#include <sanitizer/lsan_interface.h>
#include <stdlib.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer's name for it.
int __lsan_is_turned_off(void) { return getenv("TEST_LAUNCHER_LEAKS") == NULL; }
