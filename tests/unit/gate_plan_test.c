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

static void lines_and_fields_that_a_probe_adds_are_passed_over(void **state) {
  (void)state;
  const Tasks read = listed_tasks("bin",
                                  "protocol 2\nnovelty 1\nreader r 1 more\nproblem p 1 9 a a more\n"
                                  "kernel p k 1 9 5 more\n",
                                  "", NULL);
  Pairing pairing = {.sides = {read, read}};
  plan_rows(&pairing);
  assert_int_equal(pairing.rows.count, 3);
  assert_int_equal(((GateRow *)find_named(NAMED(pairing.rows), "p/default"))->length, 9);
  assert_int_equal(((GateRow *)find_named(NAMED(pairing.rows), "p/k"))->length, 5);
  assert_int_equal(((GateRow *)find_named(NAMED(pairing.rows), "p/read/r"))->length, 9);
}

static void a_probe_of_another_protocol_is_called_too_old_or_too_new(void **state) {
  (void)state;
  const char *const refusals[][2] = {{"problem p 1 9 a a\n", "it is too old"},
                                     {"protocol 1\n", "it is too old"},
                                     {"protocol 3\n", "it is too new"}};
  for (size_t i = 0; i < COUNT_OF(refusals); i++) {
    Error error = {0};
    assert_false(check_protocol(refusals[i][0], "it", &error));
    assert_true(starts_with(error.message, refusals[i][1]));
  }
  assert_true(check_protocol("protocol 2\n", "it", &(Error){0}));
}

static const char *rows_of_shard(Tasks base, Tasks tree, uint64_t number) {
  Pairing pairing = {.sides = {base, tree}, .shard = {.number = number, .count = 2}};
  plan_rows(&pairing);
  assert_int_equal(pairing.rows.count + pairing.other_rows.count, 5);
  return join(names_of(NAMED(pairing.rows)), " ");
}

static void shards_hold_each_row_once_whatever_the_cpu(void **state) {
  (void)state;
  const Tasks base = listing("kernel p a 1 8 0\nkernel p gone 1 8 0\nkernel p b 1 8 0\n", "");
  const Tasks tree = listing("kernel p a 1 8 0\nkernel p b 1 8 0\nkernel p new 1 8 0\n", "");
  const Tasks lesser = listing("kernel p a 0 8 0\nkernel p b 1 8 0\nkernel p new 1 8 0\n", "");
  Words all = {0};
  for (uint64_t number = 1; number <= 2; number++) {
    const char *const rows = rows_of_shard(base, tree, number);
    assert_string_equal(rows, rows_of_shard(base, lesser, number));
    assert_in_range(split_blanks(rows).count, 2, 3);
    APPEND_ALL(all, split_blanks(rows));
  }
  words_sort(all);
  assert_string_equal(join(all, " "), "p/a p/b p/default p/gone p/new");
}

static void a_default_is_compared_at_the_length_of_the_shorter_version(void **state) {
  (void)state;
  const Tasks shorter = listed_tasks("bin", "reader r 1\nproblem p 1 80 a a\n", "", NULL);
  const Tasks longer = listed_tasks("bin", "reader r 1\nproblem p 1 800 a a\n", "", NULL);
  Pairing pairing = {.sides = {shorter, longer}};
  plan_rows(&pairing);
  assert_int_equal(pairing.rows.count, 2);
  FOR_EACH(row, pairing.rows) {
    assert_int_equal(row->length, 80);
  }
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
    const Finding finding = {.check = CHECK_INSTRUCTIONS,
                             .text = show_count(counts[i]),
                             .costs = NEW(Costs, {.large = {1, {100, counts[i]}}})};
    (counts[i] > 100 ? row_fault : row_gain)(&row, finding);
  }
  assert_int_equal(row.findings.count + row.gains.count, 2);
  assert_string_equal(finding_of(row.findings, CHECK_INSTRUCTIONS)->text, "150");
  assert_string_equal(finding_of(row.gains, CHECK_INSTRUCTIONS)->text, "60");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(lines_and_fields_that_a_probe_adds_are_passed_over),
      cmocka_unit_test(a_probe_of_another_protocol_is_called_too_old_or_too_new),
      cmocka_unit_test(shards_hold_each_row_once_whatever_the_cpu),
      cmocka_unit_test(a_default_is_compared_at_the_length_of_the_shorter_version),
      cmocka_unit_test(a_row_gets_every_shape_and_a_length_that_both_sides_serve),
      cmocka_unit_test(what_cannot_run_is_never_shown_as_passed),
      cmocka_unit_test(a_default_needs_timing_only_on_a_cpu_that_has_more),
      cmocka_unit_test(the_largest_loss_and_the_largest_gain_are_kept),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
