// The gate's thresholds, on either side of each line.
#include "commands/regress/count_change.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static Samples repeated(double value, size_t count) {
  Samples samples = {0};
  while (samples.count < count) {
    APPEND(samples, value);
  }
  return samples;
}

static void instructions_fail_only_above_two_percent(void **state) {
  (void)state;
  assert_false(instructions_rose((CountPair){1, {10000, 10200}}));
  assert_true(instructions_rose((CountPair){1, {10000, 10201}}));
  assert_false(instructions_rose((CountPair){1, {10000, 5000}}));
}

// Runs in which the tree takes `rise` more than the base's million, and each side swings about
// that.
static RatioTest test_counts(size_t runs, uint64_t rise, uint64_t swing) {
  CountSeries series = {0};
  for (size_t i = 0; i < runs; i++) {
    const uint64_t base = i % 2 == 0 ? 1000000 + swing : 1000000 - swing;
    series_add(&series, (CountPair){.instructions = {base, 2000000 - base + rise}});
  }
  return test_rise(&series, 20000);
}

static void a_count_is_trusted_only_once_it_repeats(void **state) {
  (void)state;
  assert_int_equal(test_counts(1, 500000, 0), RATIO_OPEN);
  assert_int_equal(test_counts(2, 20001, 0), RATIO_ABOVE);
  assert_int_equal(test_counts(2, 20000, 0), RATIO_NOT_ABOVE);
  assert_int_equal(test_counts(2, 500000, 30000), RATIO_OPEN);
}

static void a_count_that_varies_fails_only_beyond_its_spread(void **state) {
  (void)state;
  assert_int_equal(test_counts(4, 500000, 30000), RATIO_ABOVE);
  assert_int_equal(test_counts(4, 80000, 30000), RATIO_OPEN);
  assert_int_equal(test_counts(16, 80000, 30000), RATIO_ABOVE);
  assert_int_equal(test_counts(4, 0, 1000), RATIO_NOT_ABOVE);
  assert_int_equal(test_counts(8, 0, 30000), RATIO_UNCLEAR);
  assert_int_equal(test_counts(16, 25000, 30000), RATIO_OPEN);
  assert_int_equal(test_counts(32, 25000, 30000), RATIO_UNCLEAR);
}

// The context is the tree's count, against the base's million.
static CountPair steady_count(void *context) {
  return (CountPair){.instructions = {1000000, *(const uint64_t *)context}};
}

static CountChange change_of(uint64_t first, uint64_t later, size_t expected_runs) {
  const CountQuestion question = {
      .allowed_rise = 20000, .allowed_fall = 50000, .count_again = steady_count, .context = &later};
  CountSeries series;
  const CountChange change = settle_count(steady_count(&first), question, &series);
  assert_int_equal(series.instructions[TREE].count, expected_runs);
  return change;
}

static void only_a_change_is_counted_again(void **state) {
  (void)state;
  assert_int_equal(change_of(1020000, 0, 1), COUNT_SAME);
  assert_int_equal(change_of(950000, 0, 1), COUNT_SAME);
  assert_int_equal(change_of(1020001, 1020001, 2), COUNT_ROSE);
  assert_int_equal(change_of(949999, 949999, 2), COUNT_FELL);
  assert_int_equal(change_of(2000000, 0, 1), COUNT_OPEN);
}

static void growth_is_a_steeper_curve_that_also_ends_higher(void **state) {
  (void)state;
  const CountPair small = {100, {1000, 1000}};
  const CountPair quadratic = {1000, {10000, 100000}};
  assert_float_equal(growth_exponent(small, quadratic, BASE), 1, 1e-6);
  assert_float_equal(growth_exponent(small, quadratic, TREE), 2, 1e-6);
  assert_true(growth_steepened(small, quadratic));
  // Thrice the work at every length; and a fixed cost that was dropped.
  assert_false(growth_steepened((CountPair){100, {1000, 3000}}, (CountPair){1000, {10000, 30000}}));
  assert_false(growth_steepened((CountPair){100, {9000, 1000}}, (CountPair){1000, {18000, 10000}}));
}

static void memory_crosses_only_when_every_run_agrees(void **state) {
  (void)state;
  Samples peaks[SIDES] = {repeated(8192, 5), repeated(8196, 5)};
  assert_true(memory_crossed(peaks, 8192));
  assert_false(memory_crossed(peaks, 8000)); // it was over already
  assert_false(memory_crossed(peaks, 8196));
  peaks[TREE].items[0] = 8192;
  peaks[TREE].items[1] = 20000;
  assert_false(memory_crossed(peaks, 8192));
  assert_float_equal(memory_rise(peaks), 4, 1e-6);
}

static RatioTest test_slowdown(Samples ratios) { return test_ratio(ratios, TIME_LINE); }

static void time_fails_only_when_the_whole_interval_is_above_the_line(void **state) {
  (void)state;
  assert_int_equal(test_slowdown(repeated(2, 5)), RATIO_OPEN);
  assert_int_equal(test_slowdown(repeated(1.11, 6)), RATIO_ABOVE);
  assert_int_equal(test_slowdown(repeated(1.09, 6)), RATIO_NOT_ABOVE);
  const Samples doubtful = repeated(1.5, 6);
  doubtful.items[0] = 1.09;
  assert_int_equal(test_slowdown(doubtful), RATIO_OPEN);
}

static void a_round_shrugs_off_outliers_and_always_ends(void **state) {
  (void)state;
  const Samples spiked = repeated(1, 12);
  spiked.items[3] = spiked.items[7] = 9;
  assert_int_equal(test_slowdown(spiked), RATIO_NOT_ABOVE);
  Samples torn = {0};
  while (test_slowdown(torn) == RATIO_OPEN && torn.count < 1000) {
    APPEND(torn, torn.count % 2 == 0 ? 1.0 : 1.3);
  }
  assert_int_equal(test_slowdown(torn), RATIO_UNCLEAR);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(instructions_fail_only_above_two_percent),
      cmocka_unit_test(a_count_is_trusted_only_once_it_repeats),
      cmocka_unit_test(a_count_that_varies_fails_only_beyond_its_spread),
      cmocka_unit_test(only_a_change_is_counted_again),
      cmocka_unit_test(growth_is_a_steeper_curve_that_also_ends_higher),
      cmocka_unit_test(memory_crosses_only_when_every_run_agrees),
      cmocka_unit_test(time_fails_only_when_the_whole_interval_is_above_the_line),
      cmocka_unit_test(a_round_shrugs_off_outliers_and_always_ends),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
