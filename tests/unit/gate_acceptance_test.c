// Reading .regress-base, as people write and save it.
#include "commands/regress/acceptance.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static void notes_and_comments_accept_nothing(void **state) {
  (void)state;
  const Acceptances read = acceptances_parse("# accept p/a: no\n\naccepted p/a: no\nMoved: p/a\n");
  assert_int_equal(read.all.count, 0);
  assert_int_equal(read.bad_line, 0);
}

static void a_line_covers_just_the_rows_that_it_names(void **state) {
  (void)state;
  const Acceptances read = acceptances_parse("\xEF\xBB\xBF"
                                             "accept p/a,*/read/b : see: this\r\n\taccept q/c:why");
  assert_string_equal(acceptance_for(read, "p/a")->reason, "see: this");
  assert_string_equal(acceptance_for(read, "q/read/b")->reason, "see: this");
  assert_string_equal(acceptance_for(read, "q/c")->reason, "why");
  assert_null(acceptance_for(read, "p/a-wide"));
  assert_null(acceptance_for(read, "q/a"));
}

static void a_line_needs_a_row_and_a_reason(void **state) {
  (void)state;
  assert_int_equal(acceptances_parse("accept p/a").bad_line, 1);
  assert_int_equal(acceptances_parse("\r\n\r\naccept p/a: \r\naccept").bad_line, 3);
  assert_int_equal(acceptances_parse("note\raccept: why").bad_line, 2);
}

static void saving_a_line_another_way_does_not_revive_it(void **state) {
  (void)state;
  const Acceptances fresh = acceptances_since(
      acceptances_parse("accept p/c p/b  p/a:  old   news \r\naccept p/d: new reason\r\n"),
      acceptances_parse("accept p/a, p/b, p/d: old news\n"));
  assert_int_equal(fresh.all.count, 2);
  assert_non_null(acceptance_for(fresh, "p/c"));
  assert_non_null(acceptance_for(fresh, "p/d"));
}

static void only_a_new_note_moves_the_base(void **state) {
  (void)state;
  const char *const before = "# Help.\nThe  first note.\n";
  assert_true(has_new_note("The first note.\nA second.", before));
  assert_true(has_new_note("The first note.\nThe first note.\n", before));
  assert_true(has_new_note("Accept the slower heap: it is safer.", before));
  assert_false(has_new_note("\xEF\xBB\xBF\r\n\tThe first note. \r\n\r\n", before));
  assert_false(has_new_note("# Other help.\naccept p/a: why\nAccept p/b: why\n", before));
  assert_false(has_new_note("accept p/a\n", before));
  assert_false(has_new_note("", before));
  assert_non_null(acceptance_for(acceptances_parse("Accept p/b: why"), "p/b"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(notes_and_comments_accept_nothing),
      cmocka_unit_test(a_line_covers_just_the_rows_that_it_names),
      cmocka_unit_test(a_line_needs_a_row_and_a_reason),
      cmocka_unit_test(saving_a_line_another_way_does_not_revive_it),
      cmocka_unit_test(only_a_new_note_moves_the_base),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
