// Templates, and the sentences that they are filled with.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail // ours takes a message

#include "report/prose.h"

static Results results = {.default_reader = "r"};
static const Outline outline = {.name = "p",
                                .limits = {50, 8192},
                                .length = 1000,
                                .timing_shape = "s",
                                .default_impl = "quick"};

static const View view = {&results, &outline};

static Row *add_row(Kind kind, const char *impl, uint32_t length, double ms) {
  Row *const row = results_add(&results, (Key){.kind = kind,
                                               .problem = "p",
                                               .impl = impl,
                                               .reader = NULL,
                                               .shape = "s",
                                               .length = length});
  while (row->record.ms.count < INTERVAL_SAMPLES) {
    APPEND(row->record.rounds, (double)row->record.ms.count);
    APPEND(row->record.ms, ms);
  }
  APPEND(row->record.peak_kib, 1000);
  return row;
}

// `square` takes N^2 and `quick` 300 N, in the same unit, so they cross at N = 300.
static int set_up(void **state) {
  (void)state;
  for (uint32_t length = 10; length <= 10000; length *= 10) {
    add_row(KIND_KERNEL, "square", length, 1e-4 * length * length);
    add_row(KIND_KERNEL, "quick", length, 0.03 * length);
  }
  add_row(KIND_KERNEL, "twin", 1000, 30);
  return 0;
}

static const char *expand(void *context, Words words) {
  (void)context;
  return expand_phrase(view, words);
}

static const char *fill(const char *text) {
  return template_fill(text, (Directives){NULL, expand});
}

static void numbers_come_from_the_results(void **state) {
  (void)state;
  assert_string_equal(
      fill("{{time kernel:*}}, {{time kernel:square#10}}, {{time kernel:square#x10}}"),
      "30.0 ms, 10.0 µs, 10.0 s");
}

static void a_contest_names_the_winner_that_was_measured(void **state) {
  (void)state;
  const char *const won = "`quick` is 3.33× (3.33 to 3.33) as fast as `square`";
  assert_string_equal(fill("{{versus kernel:square kernel:quick}}"), won);
  assert_string_equal(fill("{{versus kernel:quick kernel:square}}"), won);
  assert_string_equal(fill("{{versus kernel:quick kernel:twin}}"),
                      "`twin` and `quick` cannot be told apart, at 1.00× (1.00 to 1.00)");
}

static void a_claim_stands_only_where_its_comparison_holds(void **state) {
  (void)state;
  assert_string_equal(fill("{{if faster kernel:quick kernel:square}}yes{{else}}no{{end}}."),
                      "yes.");
  assert_string_equal(fill("{{if faster kernel:quick#10 kernel:square#10}}yes{{else}}no{{end}}."),
                      "no.");
  assert_string_equal(
      fill("{{if quick}}{{if filtered}}a{{else}}b{{end}}{{time kernel:gone}}{{else}}c{{end}}"),
      "c");
}

static void a_missing_row_spoils_only_its_own_paragraph(void **state) {
  (void)state;
  assert_string_equal(fill("One.\n\nIt took {{time kernel:gone}}.\n\n- **Lead.** {{time "
                           "kernel:gone}}\n- Two\n  lines."),
                      "One.\n\n*not measured*\n\n- **Lead.** *not measured*\n- Two\n  lines.");
}

static void crossings_match_the_curves(void **state) {
  (void)state;
  assert_string_equal(describe_crossings(view, "square", "quick"),
                      "`square` leads, then `quick` from about N = 300");
  assert_null(describe_crossings(view, "quick", "twin"));
}

static void capacity_is_the_largest_run_that_fitted(void **state) {
  (void)state;
  add_row(KIND_CAPACITY, "quick", 100, 3);
  add_row(KIND_CAPACITY, "quick", 4000, 120);
  add_row(KIND_CAPACITY, "quick", 1000, 30);
  Row *const heavy = add_row(KIND_CAPACITY, "quick", 1250, 38);
  APPEND(heavy->record.peak_kib, 9000);
  const Capacity capacity = find_capacity(view, "quick", NULL);
  assert_int_equal(((const Row *)capacity.fitting)->key.length, 1000);
  assert_ptr_equal(capacity.failing, heavy);
  assert_string_equal(limits_missed(&heavy->record, outline.limits), "memory");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(numbers_come_from_the_results),
      cmocka_unit_test(a_contest_names_the_winner_that_was_measured),
      cmocka_unit_test(a_claim_stands_only_where_its_comparison_holds),
      cmocka_unit_test(a_missing_row_spoils_only_its_own_paragraph),
      cmocka_unit_test(crossings_match_the_curves),
      cmocka_unit_test(capacity_is_the_largest_run_that_fitted),
  };
  return cmocka_run_group_tests(tests, set_up, NULL);
}
