// The cache of generated tests keeps its size, and never drops what is in use.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#undef fail

#include "process/cache.h"
#include "process/test_cache.h"

enum { ENTRY_BYTES = 96 << 10, ENTRIES_THAT_FIT = 10 };

static const char *keep(uint64_t key) {
  const char *const folder = scratch_path("entry");
  make_folders(folder);
  write_file(path_join(folder, "input"), memset(allocate(ENTRY_BYTES + 1, 1), '1', ENTRY_BYTES));
  return keep_cached_test(key << 8, folder);
}

static size_t entries(void) { return list_folder(cache_section(TESTS_SECTION)).count; }

static void it_keeps_its_size_and_what_is_in_use(void **state) {
  (void)state;
  setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
  setenv("HEADROOM_TEST_CACHE", "1000K", 1);
  for (uint64_t key = 1; key <= 30; key++) {
    assert_non_null(keep(key));
    assert_in_range(entries(), 1, ENTRIES_THAT_FIT);
    release_cached_tests();
  }
  const char *const used = find_cached_test(30 << 8);
  assert_non_null(used);
  size_t kept = 0;
  for (uint64_t key = 31; key <= 60; key++) {
    kept += keep(key) != NULL;
  }
  assert_int_equal(kept, ENTRIES_THAT_FIT - 1);
  assert_int_equal(entries(), ENTRIES_THAT_FIT);
  assert_int_equal(file_size(path_join(used, "input")), ENTRY_BYTES);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(it_keeps_its_size_and_what_is_in_use)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
