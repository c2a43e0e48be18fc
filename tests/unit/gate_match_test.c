// Which rows two versions share, from what their probes list.
#include "gate/match.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static Build *listing(const char *natively, const char *under_valgrind) {
  const char *const head = "protocol 2\nproblem p 1 800 b a,b,c\n";
  Build *const build = NEW(Build, {.bin = "bin"});
  assert_true(
      build_load(build, format("%s%s", head, natively), format("%s%s", head, under_valgrind)));
  return build;
}

static void a_later_probe_is_understood_and_an_earlier_one_refused(void **state) {
  (void)state;
  Build read = {.bin = "bin"};
  assert_true(build_load(&read,
                         "protocol 3\nnovelty 1\nreader r 1 more\nproblem p 1 9 a a more\n"
                         "kernel p k 1 9 5 more\n",
                         ""));
  Match match = {.builds = {&read, &read}};
  match_plan(&match, NULL);
  assert_int_equal(match.duels.count, 3);
  assert_int_equal(((Duel *)find_named(NAMED(match.duels), "p/default"))->length, 9);
  assert_int_equal(((Duel *)find_named(NAMED(match.duels), "p/k"))->length, 5);
  assert_int_equal(((Duel *)find_named(NAMED(match.duels), "p/read/r"))->length, 9);
  assert_false(build_load(&read, "protocol 1\n", ""));
  assert_false(build_load(&read, "", ""));
}

static void a_row_gets_every_shape_and_a_length_that_both_sides_serve(void **state) {
  (void)state;
  const char *const before = "kernel p k 1 80 0\n";
  const char *const after = "kernel p k 1 800 0\n";
  Match match = {.builds = {listing(before, before), listing(after, after)}};
  match_plan(&match, NULL);
  const Duel *const row = match.duels.items;
  assert_true(row->countable);
  assert_int_equal(row->length, 80);
  assert_int_equal(duel_small_length(row), 10);
  assert_int_equal(row->shapes.count, 3);
  assert_string_equal(row->shapes.items[0].shape, "b");
  assert_string_equal(row->shapes.items[1].shape, "a");
  assert_string_equal(row->shapes.items[2].shape, "c");
}

static void what_cannot_run_is_never_shown_as_passed(void **state) {
  (void)state;
  Build *const build = listing("kernel p hidden 1 800 0\nkernel p absent 0 800 0\n",
                               "kernel p hidden 0 800 0\nkernel p absent 0 800 0\n");
  Match match = {.builds = {build, build}};
  match_plan(&match, "p");
  assert_false(match.duels.items[0].countable);
  assert_int_equal(match.duels.items[0].shapes.count, 3);
  assert_int_equal(duel_ruling(&match.duels.items[1]), RULING_SKIPPED);
}

static void a_default_eludes_valgrind_only_on_a_cpu_that_has_more(void **state) {
  (void)state;
  for (uint32_t has_it = 0; has_it < 2; has_it++) {
    Build *const build = listing(format("kernel p plain 1 800 0\nkernel p wide %u 800 0\n", has_it),
                                 "kernel p plain 1 800 0\nkernel p wide 0 800 0\n");
    Match match = {.builds = {build, build}};
    match_plan(&match, NULL);
    const Duel *const usual = find_named(NAMED(match.duels), "p/default");
    assert_true(usual->countable);
    assert_int_equal(usual->eludes_valgrind, has_it);
    assert_false(match.duels.items[0].eludes_valgrind);
    assert_false(usual->unchanged); // nothing is known of its code
  }
}

static void the_largest_loss_and_the_largest_gain_are_kept(void **state) {
  (void)state;
  const uint64_t counts[] = {110, 150, 120, 90, 60, 80};
  Duel duel = {0};
  for (size_t i = 0; i < COUNT_OF(counts); i++) {
    const Finding finding = {CHECK_INSTRUCTIONS, show_count(counts[i]),
                             NEW(Figures, {.large = {1, {100, counts[i]}}})};
    (counts[i] > 100 ? duel_fault : duel_gain)(&duel, finding);
  }
  assert_int_equal(duel.findings.count + duel.gains.count, 2);
  assert_string_equal(finding_of(duel.findings, CHECK_INSTRUCTIONS)->text, "150");
  assert_string_equal(finding_of(duel.gains, CHECK_INSTRUCTIONS)->text, "60");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_later_probe_is_understood_and_an_earlier_one_refused),
      cmocka_unit_test(a_row_gets_every_shape_and_a_length_that_both_sides_serve),
      cmocka_unit_test(what_cannot_run_is_never_shown_as_passed),
      cmocka_unit_test(a_default_eludes_valgrind_only_on_a_cpu_that_has_more),
      cmocka_unit_test(the_largest_loss_and_the_largest_gain_are_kept),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
