// The questions that several commands ask: the worst case, the inputs worth timing, and growth.
#include "measure/heaviest.h"
#include "measure/power_law.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static Cell *timed(const Case *test, double ms, double limit_ms) {
  Cell *const cell = NEW(Cell, {.test = test, .rules.limits.cpu_ms = limit_ms});
  APPEND(cell->record.ms, ms);
  return cell;
}

static void the_slowest_is_the_nearest_to_its_own_limit(void **state) {
  (void)state;
  Cells cells = {0};
  APPEND(cells, timed(NULL, 900, 3000));
  APPEND(cells, timed(NULL, 500, 1000));
  assert_ptr_equal(slowest_of(cells), cells.items[1]);
  assert_ptr_equal(longest_running(cells), cells.items[0]);
  cells.items[0]->record = (Record){.status = STATUS_STOPPED};
  assert_ptr_equal(slowest_of(cells), cells.items[0]);
}

static void shapes_and_each_slowest_are_timed_beside_the_heaviest(void **state) {
  (void)state;
  Cases inputs = {0};
  FOR_EVERY(name, WORDS("light", "shape", "slow-for-one", "slow-for-other", "heavy")) {
    APPEND(
        inputs,
        NEW(Case, {.name = name, .path = name, .shape = same_text(name, "shape") ? name : NULL}));
  }
  static const double ms[][5] = {{2, 1, 10, 2, 9}, {20, 10, 10, 100, 90}};
  ProgramRuns runs = {0};
  for (size_t program = 0; program < COUNT_OF(ms); program++) {
    Cells cells = {0};
    for (size_t i = 0; i < inputs.count; i++) {
      APPEND(cells, timed(inputs.items[i], ms[program][i], 1000));
    }
    APPEND(runs, cells);
  }
  const Cases chosen = inputs_worth_timing(inputs, runs, 1);
  const Words names = MAP(Words, input, chosen, input->name);
  assert_string_equal(join(names, " "), "heavy slow-for-other slow-for-one shape");
}

static void a_power_law_is_found_from_its_fixed_cost_or_its_exponent(void **state) {
  (void)state;
  const CostPoint shorter = {10, 105}; // 5 + N^2
  const CostPoint longer = {20, 405};
  const PowerLaw laws[] = {power_law_between(longer, shorter, 5),
                           power_law_of_exponent(shorter, longer, 2)};
  for (size_t i = 0; i < COUNT_OF(laws); i++) {
    assert_float_equal(power_law_cost(laws[i], 30), 905, 1e-3);
    assert_float_equal(power_law_length(laws[i], 1605), 40, 1e-3);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_slowest_is_the_nearest_to_its_own_limit),
      cmocka_unit_test(shapes_and_each_slowest_are_timed_beside_the_heaviest),
      cmocka_unit_test(a_power_law_is_found_from_its_fixed_cost_or_its_exponent),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
