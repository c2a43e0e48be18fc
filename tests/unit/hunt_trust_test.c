// When hunt may run an input that the validator has not seen, and which answers its searches share.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail // ours takes a message

#include "commands/hunt/answers.h"
#include "commands/hunt/trust.h"

// The validator takes 50 ms, and each of two solutions 2 ms.
static SizeBand band_after(size_t accepted, size_t refused) {
  return (SizeBand){.accepted = accepted,
                    .refused = refused,
                    .validator_seconds = 0.05 * (double)(accepted + refused),
                    .run_seconds = 0.004 * (double)accepted,
                    .own_seconds = 0.002 * (double)accepted};
}

static bool skips(SizeBand band) { return may_skip_validator(&(Trust){0}, &band, 10); }

static void most_inputs_must_have_been_valid(void **state) {
  (void)state;
  assert_false(skips(band_after(0, 0)));
  assert_false(skips(band_after(5, 0)));
  assert_true(skips(band_after(6, 0)));
  assert_true(skips(band_after(30, 10)));
  assert_false(skips(band_after(30, 11)));
}

static void a_fast_validator_sees_all_and_a_slow_one_a_sample(void **state) {
  (void)state;
  SizeBand band = band_after(10, 0);
  band.skipped = 49;
  assert_true(skips(band));
  band.skipped = 51;
  assert_false(skips(band));
  band = band_after(10, 0);
  band.validator_seconds = 0.015;
  assert_false(skips(band));
}

static void invalid_inputs_get_little_time(void **state) {
  (void)state;
  const SizeBand band = band_after(10, 0);
  const Trust trust = {.wasted_seconds = 0.6};
  assert_false(may_skip_validator(&trust, &band, 19));
  assert_true(may_skip_validator(&trust, &band, 21));
  assert_true(may_skip_validator(&(Trust){.wasted_seconds = 0.6, .saved_seconds = 1.3}, &band, 1));
  assert_float_equal(patience_ms(&band), 58, 0.001);
}

static void large_inputs_are_timed_ahead_where_checking_takes_longer(void **state) {
  (void)state;
  const SizeBand dear = {
      .accepted = 2, .validator_seconds = 0.2, .run_seconds = 0.3, .own_seconds = 0.1};
  const SizeBand mostly_own = {
      .accepted = 2, .validator_seconds = 0.2, .run_seconds = 1.2, .own_seconds = 1};
  const SizeBand quick = {
      .accepted = 2, .validator_seconds = 0.02, .run_seconds = 0.003, .own_seconds = 0.001};
  assert_false(is_checking_dear(&(Trust){0}));
  assert_true(is_checking_dear(&(Trust){.bands = {quick, dear}}));
  assert_false(is_checking_dear(&(Trust){.bands = {dear, dear, mostly_own}}));
  assert_false(is_checking_dear(&(Trust){.bands = {quick}}));
}

static void an_answer_is_shared_by_input_and_witness(void **state) {
  (void)state;
  const Program programs[2] = {{.name = "a"}, {.name = "b"}};
  Panel panel = {.shared = new_shared_answers()};
  APPEND(panel.witnesses, (Witness){.program = &programs[0]});
  APPEND(panel.witnesses, (Witness){.program = &programs[1]});
  const Witness *const first = panel.witnesses.items;
  Case test = {.path = scratch_path("input")};
  const char *const output = scratch_path("output");
  write_file(test.path, "1 2\n");
  write_file(output, "3\n");
  panel.question = question_of(&test);
  share_answer(&panel, first, output);
  write_file(output, "overwritten");
  assert_string_equal(read_file(shared_answer(&panel, first)), "3\n");
  assert_null(shared_answer(&panel, first + 1));
  test.arguments = WORDS("--other");
  assert_int_not_equal(question_of(&test), panel.question);
  write_file(test.path, "1 3\n");
  panel.question = question_of(&(Case){.path = test.path});
  assert_null(shared_answer(&panel, first));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(most_inputs_must_have_been_valid),
      cmocka_unit_test(a_fast_validator_sees_all_and_a_slow_one_a_sample),
      cmocka_unit_test(invalid_inputs_get_little_time),
      cmocka_unit_test(large_inputs_are_timed_ahead_where_checking_takes_longer),
      cmocka_unit_test(an_answer_is_shared_by_input_and_witness),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
