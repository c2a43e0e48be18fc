// The lines in which two programs differ are found wherever their samples fell.
#include "commands/explain/explain.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// A compiled program of three lines. If it is sampled, its time is on the last.
static Evidence evidence_with(const char *second_line, bool is_sampled) {
  const char *const path = scratch_path("source");
  write_file(path, format("read();\n%s\nprint();\n", second_line));
  const Program *const program =
      NEW(Program,
          {.words = WORDS("/proc/self/exe"), .source.main_file = path, .build.is_compiled = true});
  Evidence evidence = {.timed = NEW(Cell, {.program = program})};
  if (is_sampled) {
    Sites stack = {0};
    APPEND(stack, NEW(Site, {.file = path, .line = 3, .function = "main", .text = "print();"}));
    APPEND(evidence.profile.slices, (Slice){.stack = stack, .ms = 1});
  }
  return evidence;
}

static void an_edit_is_found_with_or_without_samples(void **state) {
  (void)state;
  for (uint32_t sampled = 0; sampled < 4; sampled++) {
    const Evidence slow = evidence_with("bubble_sort();", (sampled & 1) != 0);
    const Evidence fast = evidence_with("merge_sort();", (sampled & 2) != 0);
    const Sites changed = lines_only_in(&slow, &fast);
    assert_int_equal(changed.count, 1);
    assert_int_equal(changed.items[0]->line, 2);
    assert_string_equal(changed.items[0]->text, "bubble_sort();");
    assert_int_equal(lines_only_in(&slow, &slow).count, 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(an_edit_is_found_with_or_without_samples)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
