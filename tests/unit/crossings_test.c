// Who wins at which N, as a list and as a sentence.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail // ours takes a message

#include "measure/crossings.h"

// A letter for the winner at 10, 20, 30 and so on; or a dash for none.
static SizeWinners winners_of(const char *letters) {
  SizeWinners winners = {0};
  for (uint32_t i = 0; letters[i] != '\0'; i++) {
    APPEND(winners, (SizeWinner){.length = 10 * (i + 1),
                                 .name = letters[i] != '-' ? copy_text(&letters[i], 1) : NULL});
  }
  return winners;
}

static void a_crossing_spans_the_open_sizes(void **state) {
  (void)state;
  const Crossings crossings = find_crossings(winners_of("aa--b-b"));
  assert_int_equal(crossings.count, 1);
  FOR_EVERY(crossing, crossings) {
    assert_string_equal(crossing.below.name, "a");
    assert_int_equal(crossing.below.length, 20);
    assert_string_equal(crossing.above.name, "b");
    assert_int_equal(crossing.above.length, 50);
  }
  assert_int_equal(find_crossings(winners_of("-a-a-")).count, 0);
}

static void each_order_has_its_sentence(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"--", "There is no clear winner at any N."},
      {"aaa", "a wins from N = 10 to 30."},
      {"-a", "a wins at N = 20. There is no clear winner at N = 10."},
      {"aab", "a wins up to N = 20, and b from N = 30."},
      {"abba", "a wins up to N = 10, b from N = 20 to 30, and a from N = 40."},
      {"a--b-",
       "a wins up to N = 10, and b from N = 40. There is no clear winner at N = 20, 30 or 50."},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    assert_string_equal(describe_winners(winners_of(cases[i][0])), cases[i][1]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_crossing_spans_the_open_sizes),
      cmocka_unit_test(each_order_has_its_sentence),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
