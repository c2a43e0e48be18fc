// A race's final on a simulated machine.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail // ours takes a message

#include "commands/race/race.h"
#include "support/machine.h"

enum { RACES = 1000 };

// The final keeps its race in the context, so a cell's true time is its `line`.
static Trial run_competitor(const Cell *cell) {
  Cell plain = *cell;
  plain.context = &plain.line;
  return run_simulated(&plain);
}

// Of RACES, how many the first competitor wins, and the second.
typedef struct Wins {
  size_t first;
  size_t second;
} Wins;

static Wins wins_of(Samples first_ms, Samples second_ms) {
  static const Program whole = {.part = PART_WHOLE};
  Wins wins = {0};
  for (size_t i = 0; i < RACES; i++) {
    Arena temporary;
    arena_begin(&temporary);
    Race race = {0};
    for (size_t side = 0; side < 2; side++) {
      const Samples times = side == 0 ? first_ms : second_ms;
      Competitor competitor = {.program = &whole};
      FOR_EVERY(ms, times) {
        APPEND(competitor.finals,
               NEW(Cell, {.program = &whole, .line = ms, .instrument = run_competitor}));
      }
      APPEND(race.competitors, competitor);
    }
    boot();
    race_final(&race, 0, random_next(&machine.random));
    wins.first += race.decided && race.leader == race.competitors.items;
    wins.second += race.decided && race.leader != race.competitors.items;
    arena_end(&temporary);
  }
  print_message("%zu and %zu of %d\n", wins.first, wins.second, RACES);
  return wins;
}

#define TIMES(...) \
  ((Samples){.items = (double[]){__VA_ARGS__}, .count = COUNT_OF(((double[]){__VA_ARGS__}))})

static void twins_get_a_winner_at_most_once_in_a_hundred(void **state) {
  (void)state;
  const Wins wins = wins_of(TIMES(5), TIMES(5));
  assert_true(100 * (wins.first + wins.second) <= RACES);
}

static void a_tenth_is_found_in_ninety_five(void **state) {
  (void)state;
  const Wins wins = wins_of(TIMES(5.5), TIMES(5));
  assert_true(100 * wins.second >= 95 * RACES);
  assert_int_equal(wins.first, 0);
}

static void the_worst_input_decides_and_not_the_sum(void **state) {
  (void)state;
  assert_true(100 * wins_of(TIMES(5, 4.5), TIMES(1, 7)).first >= 95 * RACES);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(twins_get_a_winner_at_most_once_in_a_hundred),
      cmocka_unit_test(a_tenth_is_found_in_ninety_five),
      cmocka_unit_test(the_worst_input_decides_and_not_the_sum),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
