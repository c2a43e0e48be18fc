// A file's time tells a change before a run from one during it, however close the two are.
#include "process/file_facts.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static bool has_changed(const char *path, struct timespec since) {
  struct stat status;
  assert_int_equal(stat(path, &status), 0);
  return changed_since(&status, since);
}

static void only_a_later_write_is_a_change(void **state) {
  (void)state;
  const char *const path = scratch_path("file");
  for (size_t i = 0; i < 20; i++) {
    write_file(path, "before");
    await_later_file_time();
    const struct timespec began = file_time_now();
    assert_false(has_changed(path, began));
    write_file(path, "during");
    assert_true(has_changed(path, began));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(only_a_later_write_is_a_change)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
