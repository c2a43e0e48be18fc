// The keys that hunt makes against hash tables, tried on models of those tables.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#undef fail // ours takes a message

#include "model/structure/transforms.h"

// 3,000 values from 1 to `high`.
static Numbers keys_made(const char *result, int64_t high) {
  const Structure small = parse_input("6\n400 700 900 700 712 300\n", 0);
  Structure input =
      resize_input(&small, (Numbers){.items = (int64_t[]){3000}, .count = 1}, &(Random){1});
  input.sections.items[1].columns.items->low = 1;
  input.sections.items[1].columns.items->high = high;
  const Edits edits = FILTER(Edits, edit, all_edits(&input, (Numbers){0}, 1),
                             strstr(edit.transform->result, result) != NULL);
  assert_int_equal(edits.count, 1);
  apply_edit(&input, edits.items[0]);
  const Numbers keys = input.sections.items[1].columns.items->values;
  assert_false(ANY(key, keys, key < 1 || key > high));
  return keys;
}

// Both have 4,096 slots for these keys. PyPy shifts the key after each jump, and CPython before.
static size_t steps_in_dict(Numbers keys, int32_t first_shift) {
  enum { SLOTS = 4096 };
  int64_t table[SLOTS] = {0};
  size_t steps = 0;
  FOR_EVERY(key, keys) {
    int64_t slot = key % SLOTS;
    for (int64_t perturb = key >> first_shift; table[slot] != 0 && table[slot] != key; steps++) {
      slot = (5 * slot + perturb + 1) % SLOTS;
      perturb >>= 5;
    }
    table[slot] = key;
  }
  return steps;
}

static void a_key_passes_all_others_in_pythons_dict(void **state) {
  (void)state;
  assert_in_range(steps_in_dict(keys_made("CPython's dict", 1000000000), 5), 1500 * 1500,
                  1500 * 1510);
  assert_in_range(steps_in_dict(keys_made("PyPy", 1000000000), 0), 1500 * 1500, 1500 * 1510);
}

static void a_key_passes_all_others_in_pythons_set(void **state) {
  (void)state;
  enum { SLOTS = 8192 }; // CPython's, for 1,229 to 4,914 keys
  int64_t table[SLOTS] = {0};
  size_t steps = 0;
  FOR_EVERY(key, keys_made("Python's set", 1000000000)) {
    int64_t start = key % SLOTS;
    int64_t slot = start;
    for (int64_t perturb = key; table[slot] != 0 && table[slot] != key; steps++) {
      if (slot < start + 9 && start + 9 < SLOTS) {
        slot++;
      } else {
        perturb >>= 5;
        slot = start = (5 * start + perturb + 1) % SLOTS;
      }
    }
    table[slot] = key;
  }
  assert_in_range(steps, 1500 * 1500, 1500 * 1800);
}

static void keys_share_a_bucket_of_javas_hash_map(void **state) {
  (void)state;
  const int64_t highs[] = {1000000000, 1000000000000000000};
  for (size_t i = 0; i < COUNT_OF(highs); i++) {
    int64_t last = 0;
    FOR_EVERY(key, keys_made("Java", highs[i])) {
      const uint32_t hash = (uint32_t)(key ^ key >> 32);
      assert_int_equal((hash ^ hash >> 16) & 0xFFFF, 0);
      assert_true(key > last);
      last = key;
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_key_passes_all_others_in_pythons_dict),
      cmocka_unit_test(a_key_passes_all_others_in_pythons_set),
      cmocka_unit_test(keys_share_a_bucket_of_javas_hash_map),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
