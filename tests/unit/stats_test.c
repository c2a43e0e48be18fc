#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail // ours takes a message

#include "load/builtin/builtin.h"
#include "measure/record.h"
#include "random.h"

#define SAMPLES(...)                           \
  ((Samples){.items = (double[]){__VA_ARGS__}, \
             .count = sizeof((double[]){__VA_ARGS__}) / sizeof(double)})

static Samples noisy(Random *random, double centre) {
  Samples samples = {0};
  for (size_t i = 0; i < 15; i++) {
    APPEND(samples, centre * random_between(random, 900, 1100) / 1000);
  }
  return samples;
}

static void medians_of_odd_and_even_counts(void **state) {
  (void)state;
  assert_float_equal(median(SAMPLES(7)), 7, 1e-6);
  assert_float_equal(median(SAMPLES(9, 1, 5)), 5, 1e-6);
  assert_float_equal(median(SAMPLES(9, 1, 5, 2)), 3.5, 1e-6);
}

// For 15 samples the binomial distribution puts the 95% interval at the 4th and the 12th.
static void median_interval_uses_the_right_order_statistics(void **state) {
  (void)state;
  const Estimate many = median_estimate(SAMPLES(15, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14));
  assert_float_equal(many.low, 4, 1e-6);
  assert_float_equal(many.high, 12, 1e-6);
  const Estimate few = median_estimate(SAMPLES(3, 1, 2));
  assert_float_equal(few.low, 1, 1e-6);
  assert_float_equal(few.high, 3, 1e-6);
}

static void ratio_intervals_cover_the_truth_and_exclude_a_tie(void **state) {
  (void)state;
  Random random = {1};
  size_t covered = 0;
  for (size_t trial = 0; trial < 60; trial++) {
    const Samples slow = noisy(&random, 3);
    const Estimate ratio = ratio_estimate(slow, noisy(&random, 2));
    covered += ratio.low <= 1.5 && 1.5 <= ratio.high;
    assert_true(ratio.low > 1.2 && ratio.high < 1.85);
  }
  assert_true(covered >= 54 && covered <= 60);
}

static void a_faster_machine_cancels_out_of_a_double_ratio(void **state) {
  (void)state;
  const Estimate ratio =
      double_ratio_estimate((const Samples[]){SAMPLES(3), SAMPLES(5), SAMPLES(4), SAMPLES(10)});
  assert_float_equal(ratio.value, 1.5, 1e-6);
}

static void a_power_law_is_recovered(void **state) {
  (void)state;
  assert_float_equal(fit_exponent(SAMPLES(10, 100, 1000), SAMPLES(300, 3e4, 3e6)), 2, 1e-6);
}

static void time_is_borderline_when_runs_or_error_straddle_the_limit(void **state) {
  (void)state;
  assert_int_equal(time_verdict(SAMPLES(40, 41, 42), BUILTIN_LIMITS), VERDICT_AC);
  assert_int_equal(time_verdict(SAMPLES(45, 49, 56), BUILTIN_LIMITS), VERDICT_BORDERLINE);
  assert_int_equal(time_verdict(SAMPLES(49.95), BUILTIN_LIMITS), VERDICT_BORDERLINE);
  assert_int_equal(time_verdict(SAMPLES(51, 52, 53), BUILTIN_LIMITS), VERDICT_TLE);
  assert_int_equal(time_verdict(SAMPLES(2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 90), BUILTIN_LIMITS),
                   VERDICT_AC);
}

static void memory_is_borderline_just_under_the_limit(void **state) {
  (void)state;
  assert_int_equal(memory_verdict(7900, BUILTIN_LIMITS), VERDICT_AC);
  assert_int_equal(memory_verdict(8001, BUILTIN_LIMITS), VERDICT_BORDERLINE);
  assert_int_equal(memory_verdict(8192, BUILTIN_LIMITS), VERDICT_BORDERLINE);
  assert_int_equal(memory_verdict(8193, BUILTIN_LIMITS), VERDICT_MLE);
  assert_int_equal(memory_verdict(0, BUILTIN_LIMITS), VERDICT_BORDERLINE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(medians_of_odd_and_even_counts),
      cmocka_unit_test(median_interval_uses_the_right_order_statistics),
      cmocka_unit_test(ratio_intervals_cover_the_truth_and_exclude_a_tie),
      cmocka_unit_test(a_faster_machine_cancels_out_of_a_double_ratio),
      cmocka_unit_test(a_power_law_is_recovered),
      cmocka_unit_test(time_is_borderline_when_runs_or_error_straddle_the_limit),
      cmocka_unit_test(memory_is_borderline_just_under_the_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
