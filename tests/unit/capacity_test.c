// The search for the largest N, on programs whose costs are known.
#include <math.h>

#include "measure/capacity.h"
#include "random.h"
#include "support/suite.h"

enum { LENGTHS = 61, SEARCHES = 300 }; // 10 to 10,000,000

static const Limits LIMITS = {.cpu_ms = 50, .memory_kib = 8192};

typedef struct Model {
  double fixed_ms;
  double exponent;
  double length_at_limit; // of time
  double bytes_a_value;
} Model;

typedef struct SearchOutcome {
  size_t runs;
  double longest_ms;
  size_t fitting; // an index
  size_t failing; // LENGTHS if none does
} SearchOutcome;

static Record run_model(Model model, size_t index) {
  const double length = capacity_length(index);
  Record record = {0};
  APPEND(record.ms, model.fixed_ms + (LIMITS.cpu_ms - model.fixed_ms) *
                                         pow(length / model.length_at_limit, model.exponent));
  APPEND(record.peak_kib, 800 + length * model.bytes_a_value / 1024);
  return record;
}

// With `every_length`, it is the plain scan that the search must agree with.
static SearchOutcome search(Model model, bool every_length) {
  Record *const all = allocate(LENGTHS, sizeof *all);
  Records records = {0};
  for (size_t i = 0; i < LENGTHS; i++) {
    all[i] = every_length ? run_model(model, i) : all[i];
    APPEND(records, &all[i]);
  }
  SearchOutcome outcome = {0};
  for (const Record *next; (next = next_for_capacity(records, LIMITS)) != NULL; outcome.runs++) {
    assert_int_equal(next->ms.count, 0);
    all[next - all] = run_model(model, (size_t)(next - all));
    outcome.longest_ms = fmax(outcome.longest_ms, median(next->ms));
  }
  const Capacity capacity = capacity_of(records, LIMITS);
  outcome.fitting = capacity.fitting != NULL ? (size_t)(capacity.fitting - all) : LENGTHS;
  outcome.failing = capacity.failing != NULL ? (size_t)(capacity.failing - all) : LENGTHS;
  return outcome;
}

static void it_finds_what_a_scan_finds_in_a_few_short_runs(void **state) {
  (void)state;
  Random random = {1};
  for (size_t i = 0; i < SEARCHES; i++) {
    const Model model = {.fixed_ms = 0.5 * random_between(&random, 1, 6),
                         .exponent = random_between(&random, 4, 8) / 4.0,
                         .length_at_limit = pow(10, random_between(&random, 200, 800) / 100.0),
                         .bytes_a_value = 4.0 * random_between(&random, 0, 8)};
    const SearchOutcome found = search(model, false);
    const SearchOutcome scanned = search(model, true);
    assert_int_equal(found.fitting, scanned.fitting);
    assert_int_equal(found.failing, scanned.failing);
    assert_in_range(found.runs, 2, 12);
    assert_true(found.longest_ms < 4 * LIMITS.cpu_ms);
  }
}

static void a_cost_that_grows_faster_than_it_expects_is_still_found(void **state) {
  (void)state;
  const SearchOutcome found = search(
      (Model){.fixed_ms = 1, .exponent = 6, .length_at_limit = 3000, .bytes_a_value = 0}, false);
  assert_int_equal(capacity_length(found.fitting), 2500);
  assert_int_equal(capacity_length(found.failing), 3200);
}

static void a_program_that_never_fits_is_run_once(void **state) {
  (void)state;
  const SearchOutcome found = search(
      (Model){.fixed_ms = 1, .exponent = 1, .length_at_limit = 2, .bytes_a_value = 0}, false);
  assert_int_equal(found.runs, 1);
  assert_int_equal(found.fitting, LENGTHS);
}

static bool is_expected(Model model, size_t stalled) {
  Records records = {0};
  for (size_t i = 0; i < LENGTHS; i++) {
    Record *const record = NEW(Record, run_model(model, i));
    record->ms.items[0] *= i == stalled ? 2 : 1;
    APPEND(records, record);
  }
  assert_true(stalled == LENGTHS || capacity_of(records, LIMITS).failing == records.items[stalled]);
  return failure_was_expected(records, LIMITS);
}

static void a_stall_is_no_expected_failure(void **state) {
  (void)state;
  enum { AT_32 = 5, AT_8000 = 29 };
  assert_true(is_expected(
      (Model){.fixed_ms = 1, .exponent = 1, .length_at_limit = 9000, .bytes_a_value = 0}, LENGTHS));
  assert_false(is_expected(
      (Model){.fixed_ms = 1, .exponent = 1, .length_at_limit = 9000, .bytes_a_value = 0}, AT_8000));
  assert_false(is_expected(
      (Model){.fixed_ms = 45, .exponent = 1, .length_at_limit = 9000, .bytes_a_value = 0},
      AT_32)); // near the limit, but hardly growing
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_finds_what_a_scan_finds_in_a_few_short_runs),
      cmocka_unit_test(a_cost_that_grows_faster_than_it_expects_is_still_found),
      cmocka_unit_test(a_program_that_never_fits_is_run_once),
      cmocka_unit_test(a_stall_is_no_expected_failure),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
