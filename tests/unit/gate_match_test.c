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
  assert_int_equal(match.duels.count, 2);
  assert_int_equal(((Duel *)find_named(NAMED(match.duels), "p/k"))->length, 5);
  assert_int_equal(((Duel *)find_named(NAMED(match.duels), "p/read/r"))->length, 9);
  assert_false(build_load(&read, "protocol 1\n", ""));
  assert_false(build_load(&read, "", ""));
}

static void a_row_gets_two_shapes_and_a_length_that_both_sides_serve(void **state) {
  (void)state;
  const char *const before = "kernel p k 1 80 0\n";
  const char *const after = "kernel p k 1 800 0\n";
  Match match = {.builds = {listing(before, before), listing(after, after)}};
  match_plan(&match, NULL);
  const Duel *const row = match.duels.items;
  assert_true(row->countable);
  assert_int_equal(row->length, 80);
  assert_int_equal(duel_small_length(row), 10);
  assert_int_equal(row->shapes.count, 2);
  assert_string_equal(row->shapes.items[0].shape, "b");
  assert_string_equal(row->shapes.items[1].shape, "c");
}

static void what_cannot_run_is_never_shown_as_passed(void **state) {
  (void)state;
  Build *const build = listing("kernel p hidden 1 800 0\nkernel p absent 0 800 0\n",
                               "kernel p hidden 0 800 0\nkernel p absent 0 800 0\n");
  Match match = {.builds = {build, build}};
  match_plan(&match, "p");
  assert_false(match.duels.items[0].countable);
  assert_int_equal(match.duels.items[0].shapes.count, 2);
  assert_int_equal(duel_ruling(&match.duels.items[1]), RULING_SKIPPED);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_later_probe_is_understood_and_an_earlier_one_refused),
      cmocka_unit_test(a_row_gets_two_shapes_and_a_length_that_both_sides_serve),
      cmocka_unit_test(what_cannot_run_is_never_shown_as_passed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
