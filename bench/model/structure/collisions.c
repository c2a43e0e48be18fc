// Keys that collide in the hash tables of Python and Java, where multiples of one number do not.
#include "model/structure/transforms.h"

enum { LEAST_SLOTS = 8, PERTURB_SHIFT = 5, SET_RUN = 10, SET_DOUBLES_FROM = 50000 };

// One of CPython's tables, at a size that it has on the way to holding some number of keys.
typedef struct PythonTable {
  int64_t slots;    // or 0, if none fits
  int64_t capacity; // with more keys than this, it grows
  int64_t run;      // how many slots in a row it looks at, before it jumps
} PythonTable;

// A dict doubles when it is two thirds full, so it has this many slots if it holds over a third.
static PythonTable dict_for(int64_t keys, int64_t span) {
  int64_t slots = 0;
  for (int64_t size = LEAST_SLOTS; size / 3 < keys && size <= span; size *= 2) {
    slots = size;
  }
  return (PythonTable){.slots = slots, .capacity = 2 * slots / 3 - 1, .run = 1};
}

// A set grows when it is three fifths full: fourfold while it is small, and then twofold.
static PythonTable set_for(int64_t keys, int64_t span) {
  PythonTable table = {.run = SET_RUN};
  for (int64_t size = LEAST_SLOTS; table.capacity + 2 < keys && size <= span;) {
    table.slots = size;
    table.capacity = 3 * (size - 1) / 5 - 1;
    size *= table.capacity > SET_DOUBLES_FROM ? 2 : 4;
  }
  return table;
}

// CPython's hash of a number is the number. The first values fill the slots that it visits for one
// key, each in its own slot. The others are that key, which must pass them all each time.
static void fill_against_python(const EditTarget *target,
                                PythonTable (*table_for)(int64_t keys, int64_t span)) {
  const Numbers values = target->values;
  const int64_t low = LARGER(target->column->low, 0);
  const int64_t most_keys = (int64_t)values.count / 2;
  const PythonTable table = table_for(most_keys, target->column->high - low);
  const int64_t slots = table.slots;
  if (slots == 0) {
    return;
  }
  const int64_t key = low + slots;
  const size_t keys = (size_t)SMALLER(most_keys, table.capacity);
  bool *const is_taken = allocate((size_t)slots, sizeof(bool));
  size_t filled = 0;
  for (int64_t start = key % slots, perturb = key; filled < keys;) {
    const int64_t end = start + table.run <= slots ? start + table.run : start + 1;
    for (int64_t slot = start; slot < end && filled < keys; slot++) {
      if (!is_taken[slot]) {
        is_taken[slot] = true;
        values.items[filled++] = low + (slot + slots - low % slots) % slots;
      }
    }
    perturb >>= PERTURB_SHIFT;
    start = (5 * start + 1 + perturb) % slots;
  }
  while (filled < values.count) {
    values.items[filled++] = key;
  }
  if (target->column->sorted) {
    sort_numbers(values);
  }
}

static void fill_against_dict(const EditTarget *target) { fill_against_python(target, dict_for); }
static void fill_against_set(const EditTarget *target) { fill_against_python(target, set_for); }

// Java takes the exclusive or of a key's halves: those of 32 bits for a Long, and then those of 16.
// So keys with equal halves share a bucket.
static void fill_against_hash_map(const EditTarget *target) {
  const Column *const column = target->column;
  const int64_t long_step = (INT64_C(1) << 32) + 1;
  const int64_t int_step = (INT64_C(1) << 16) + 1;
  const bool is_long = column->high / long_step >= int_step;
  const int64_t step = is_long ? long_step : int_step;
  const int64_t first = (LARGER(column->low, 0) + step - 1) / step;
  const int64_t keys = SMALLER(column->high / step, is_long ? INT32_MAX : UINT16_MAX) - first + 1;
  for (size_t i = 0; i < target->values.count && keys > 0; i++) {
    target->values.items[i] = step * (first + (int64_t)i % keys);
  }
  if (column->sorted) {
    sort_numbers(target->values);
  }
}

static const Transform transforms[] = {
    {.result = "as keys that collide in Python's dict",
     .apply = fill_against_dict,
     .scope = ON_NUMBERS,
     .rank = 2},
    {.result = "as keys that collide in Python's set",
     .apply = fill_against_set,
     .scope = ON_NUMBERS,
     .rank = 2},
    {.result = "as keys that collide in Java's HashMap",
     .apply = fill_against_hash_map,
     .scope = ON_NUMBERS,
     .rank = 3},
};

const Transforms collision_transforms = {.items = transforms, .count = COUNT_OF(transforms)};
