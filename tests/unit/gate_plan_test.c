// Which rows two versions share, from what their probes list.
#include "commands/regress/checks.h"
#include "load/version/solvers.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static Tasks listing(const char *natively, const char *under_valgrind) {
  const char *const head = "protocol 2\nproblem p 1 800 b a,b,c\n";
  const Tasks tasks = listed_tasks("bin", format("%s%s", head, natively),
                                   format("%s%s", head, under_valgrind), NULL);
  assert_int_equal(tasks.count, 1);
  return tasks;
}

static void a_later_probe_is_understood_and_an_earlier_one_refused(void **state) {
  (void)state;
  const Tasks read = listed_tasks("bin",
                                  "protocol 3\nnovelty 1\nreader r 1 more\nproblem p 1 9 a a more\n"
                                  "kernel p k 1 9 5 more\n",
                                  "", NULL);
  Pairing pairing = {.sides = {read, read}};
  plan_rows(&pairing);
  assert_int_equal(pairing.rows.count, 3);
  assert_int_equal(((GateRow *)find_named(NAMED(pairing.rows), "p/default"))->length, 9);
  assert_int_equal(((GateRow *)find_named(NAMED(pairing.rows), "p/k"))->length, 5);
  assert_int_equal(((GateRow *)find_named(NAMED(pairing.rows), "p/read/r"))->length, 9);
  assert_int_equal(listed_tasks("bin", "protocol 1\nproblem p 1 9 a a\n", "", NULL).count, 0);
  assert_int_equal(listed_tasks("bin", "problem p 1 9 a a\n", "", NULL).count, 0);
}

static void a_row_gets_every_shape_and_a_length_that_both_sides_serve(void **state) {
  (void)state;
  const char *const before = "kernel p k 1 80 0\n";
  const char *const after = "kernel p k 1 800 0\n";
  Pairing pairing = {.sides = {listing(before, before), listing(after, after)}};
  plan_rows(&pairing);
  const GateRow *const row = pairing.rows.items;
  assert_true(row->countable);
  assert_int_equal(row->length, 80);
  assert_int_equal(row_small_length(row), 10);
  assert_int_equal(row->shapes.count, 3);
  assert_string_equal(row->shapes.items[0].shape, "b");
  assert_string_equal(row->shapes.items[1].shape, "a");
  assert_string_equal(row->shapes.items[2].shape, "c");
}

static void what_cannot_run_is_never_shown_as_passed(void **state) {
  (void)state;
  const Tasks build = listing("kernel p hidden 1 800 0\nkernel p absent 0 800 0\n",
                              "kernel p hidden 0 800 0\nkernel p absent 0 800 0\n");
  Pairing pairing = {.sides = {build, build}};
  plan_rows(&pairing);
  assert_false(pairing.rows.items[0].countable);
  assert_int_equal(pairing.rows.items[0].shapes.count, 3);
  assert_int_equal(row_result(&pairing.rows.items[1]), RESULT_SKIPPED);
}

static void a_default_needs_timing_only_on_a_cpu_that_has_more(void **state) {
  (void)state;
  for (uint32_t has_it = 0; has_it < 2; has_it++) {
    const Tasks build = listing(format("kernel p plain 1 800 0\nkernel p wide %u 800 0\n", has_it),
                                "kernel p plain 1 800 0\nkernel p wide 0 800 0\n");
    Pairing pairing = {.sides = {build, build}};
    plan_rows(&pairing);
    const GateRow *const usual = find_named(NAMED(pairing.rows), "p/default");
    assert_true(usual->countable);
    assert_int_equal(usual->needs_timing, has_it);
    assert_false(pairing.rows.items[0].needs_timing);
    assert_false(usual->unchanged); // nothing is known of its code
  }
}

static void the_largest_loss_and_the_largest_gain_are_kept(void **state) {
  (void)state;
  const uint64_t counts[] = {110, 150, 120, 90, 60, 80};
  GateRow row = {0};
  for (size_t i = 0; i < COUNT_OF(counts); i++) {
    const Finding finding = {CHECK_INSTRUCTIONS, show_count(counts[i]),
                             NEW(Costs, {.large = {1, {100, counts[i]}}})};
    (counts[i] > 100 ? row_fault : row_gain)(&row, finding);
  }
  assert_int_equal(row.findings.count + row.gains.count, 2);
  assert_string_equal(finding_of(row.findings, CHECK_INSTRUCTIONS)->text, "150");
  assert_string_equal(finding_of(row.gains, CHECK_INSTRUCTIONS)->text, "60");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_later_probe_is_understood_and_an_earlier_one_refused),
      cmocka_unit_test(a_row_gets_every_shape_and_a_length_that_both_sides_serve),
      cmocka_unit_test(what_cannot_run_is_never_shown_as_passed),
      cmocka_unit_test(a_default_needs_timing_only_on_a_cpu_that_has_more),
      cmocka_unit_test(the_largest_loss_and_the_largest_gain_are_kept),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
