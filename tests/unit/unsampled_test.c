// What explain can still tell when a program ends before it can be sampled.
#include "commands/explain/explain.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// A compiled program of three lines. If it is sampled, its time is on the last, which writes.
static Evidence evidence_with(const char *second_line, double ms, bool is_sampled) {
  const char *const path = scratch_path("source");
  write_file(path, format("read();\n%s\nprint();\n", second_line));
  const Program *const program =
      NEW(Program,
          {.words = WORDS("/proc/self/exe"), .source.main_file = path, .build.is_compiled = true});
  Cell *const timed = NEW(Cell, {.program = program});
  APPEND(timed->record.ms, ms);
  Evidence evidence = {.timed = timed};
  if (is_sampled) {
    Sites stack = {0};
    APPEND(stack, NEW(Site, {.file = path, .line = 3, .function = "main", .text = "print();"}));
    APPEND(evidence.profile.slices,
           (Slice){.stack = stack, .activity = ACTIVITY_WRITING, .ms = ms});
  }
  return evidence;
}

static void an_edit_is_found_with_or_without_samples(void **state) {
  (void)state;
  for (uint32_t sampled = 0; sampled < 4; sampled++) {
    const Evidence slow = evidence_with("bubble_sort();", 2, (sampled & 1) != 0);
    const Evidence fast = evidence_with("merge_sort();", 1, (sampled & 2) != 0);
    const Sites changed = lines_only_in(&slow, &fast);
    assert_int_equal(changed.count, 1);
    assert_int_equal(changed.items[0]->line, 2);
    assert_string_equal(changed.items[0]->text, "bubble_sort();");
    assert_int_equal(lines_only_in(&slow, &slow).count, 0);
  }
}

static void a_cause_is_named_only_if_the_other_time_is_negligible(void **state) {
  (void)state;
  const Evidence slow = evidence_with("", 60, true);
  const Explanation far = weigh_evidence(slow, evidence_with("", 2, false));
  assert_int_equal(far.cause, CAUSE_WRITING);
  assert_string_equal(describe_cause(&far, far.cause),
                      "it spends 60.0 ms writing its output, against at most 2.00 ms");
  assert_int_equal(weigh_evidence(slow, evidence_with("", 30, false)).cause, CAUSE_UNCLEAR);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_edit_is_found_with_or_without_samples),
      cmocka_unit_test(a_cause_is_named_only_if_the_other_time_is_negligible),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
