// No use of a list changes another, or loses its items with an arena that does not own it.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/list.h"
#include "random.h"

typedef LIST_OF(uint64_t) Values;

enum { LISTS = 6, MOST_ITEMS = 200 };

// A list, and what it should hold.
typedef struct Tracked {
  Values list;
  uint64_t expected[MOST_ITEMS];
} Tracked;

static void change_one(Tracked lists[LISTS], Random *random) {
  Tracked *const one = &lists[random_next(random) % LISTS];
  const uint64_t choice = random_next(random) % 8;
  if (choice == 0) {
    *one = lists[random_next(random) % LISTS];
  } else if (choice == 1 || one->list.count == MOST_ITEMS) {
    one->list.count /= 2;
  } else {
    const uint64_t value = random_next(random);
    one->expected[one->list.count] = value;
    APPEND(one->list, value);
  }
}

static void copies_grow_and_shrink_apart(void **state) {
  (void)state;
  Random random = {1};
  Tracked lists[LISTS] = {0};
  for (size_t step = 0; step < 20000; step++) {
    change_one(lists, &random);
    for (size_t i = 0; i < LISTS; i++) {
      for (size_t j = 0; j < lists[i].list.count; j++) {
        assert_int_equal(lists[i].list.items[j], lists[i].expected[j]);
      }
    }
  }
}

static void appending_to_part_of_an_array_leaves_the_rest(void **state) {
  (void)state;
  uint64_t array[] = {1, 2, 3, 4};
  Values part = {.items = array, .count = 3};
  APPEND(part, 9);
  assert_int_equal(array[3], 4);
  assert_int_equal(SUM(uint64_t, value, part, value), 1 + 2 + 3 + 9);
}

static void a_list_grows_in_the_arena_that_owns_it(void **state) {
  (void)state;
  Values older = {0};
  APPEND(older, 0);
  Arena temporary;
  arena_begin(&temporary);
  for (uint64_t i = 1; i <= 100; i++) {
    APPEND(older, i);
  }
  assert_null(temporary.newest);
  Values own = {0};
  APPEND(own, 1);
  assert_ptr_equal(own.storage->owner, &temporary);
  arena_end(&temporary);
  assert_int_equal(SUM(uint64_t, value, older, value), 5050);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(copies_grow_and_shrink_apart),
      cmocka_unit_test(appending_to_part_of_an_array_leaves_the_rest),
      cmocka_unit_test(a_list_grows_in_the_arena_that_owns_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
