// Keys that collide in the hash tables of Python and Java, where multiples of one number do not.
#include "model/structure/transforms.h"

enum { PERTURB_SHIFT = 5 };

// How a hash table of Python grows, and where it looks for a key.
typedef struct PythonTable {
  int64_t first_size;
  int64_t fourfold_until; // this size. From there on it doubles
  double load;            // at which it grows
  int64_t run;            // how many slots in a row it looks at, before it jumps
  int32_t first_shift;    // of the key, for its first jump
} PythonTable;

enum { CPYTHON_DICT, CPYTHON_SET, PYPY_DICT };

static const PythonTable python_tables[] = {
    [CPYTHON_DICT] = {.first_size = 8, .load = 2.0 / 3, .run = 1, .first_shift = PERTURB_SHIFT},
    [CPYTHON_SET] = {.first_size = 8,
                     .fourfold_until = 1 << 17,
                     .load = 0.6,
                     .run = 10,
                     .first_shift = PERTURB_SHIFT},
    [PYPY_DICT] = {.first_size = 16, .fourfold_until = 1 << 18, .load = 2.0 / 3, .run = 1},
};

static int64_t capacity_of(const PythonTable *table, int64_t slots) {
  return (int64_t)(table->load * (double)slots) - 2;
}

// Its size when it holds so many keys, or the largest that is at most `span`; or 0.
static int64_t slots_for(const PythonTable *table, int64_t keys, int64_t span) {
  int64_t slots = 0;
  for (int64_t size = table->first_size; size <= span && capacity_of(table, slots) + 3 < keys;
       size *= size < table->fourfold_until ? 4 : 2) {
    slots = size;
  }
  return slots;
}

// Python's hash of a number is the number. The first values fill the slots that it visits for one
// key, each in its own slot. The others are that key, which must pass them all each time.
static void fill_against_python(const EditTarget *target) {
  const PythonTable *const table = &python_tables[target->argument];
  const Numbers values = target->values;
  const int64_t low = LARGER(target->column->low, 0);
  const int64_t most_keys = (int64_t)values.count / 2;
  const int64_t slots = slots_for(table, most_keys, target->column->high - low);
  if (slots == 0) {
    return;
  }
  const int64_t key = low + slots;
  const size_t keys = (size_t)SMALLER(most_keys, capacity_of(table, slots));
  bool *const is_taken = allocate((size_t)slots, sizeof(bool));
  size_t filled = 0;
  for (int64_t start = key % slots, perturb = key >> table->first_shift; filled < keys;
       perturb >>= PERTURB_SHIFT) {
    const int64_t end = start + table->run <= slots ? start + table->run : start + 1;
    for (int64_t slot = start; slot < end && filled < keys; slot++) {
      if (!is_taken[slot]) {
        is_taken[slot] = true;
        values.items[filled++] = low + (slot + slots - low % slots) % slots;
      }
    }
    start = (5 * start + 1 + perturb) % slots;
  }
  while (filled < values.count) {
    values.items[filled++] = key;
  }
  if (target->column->sorted) {
    sort_numbers(values);
  }
}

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
    {.result = "as keys that collide in CPython's dict",
     .apply = fill_against_python,
     .scope = ON_NUMBERS,
     .rank = 2,
     .argument = CPYTHON_DICT},
    {.result = "as keys that collide in PyPy's dict and set",
     .apply = fill_against_python,
     .scope = ON_NUMBERS,
     .rank = 2,
     .argument = PYPY_DICT},
    {.result = "as keys that collide in CPython's set",
     .apply = fill_against_python,
     .scope = ON_NUMBERS,
     .rank = 2,
     .argument = CPYTHON_SET},
    {.result = "as keys that collide in Java's HashMap",
     .apply = fill_against_hash_map,
     .scope = ON_NUMBERS,
     .rank = 3},
};

const Transforms collision_transforms = {.items = transforms, .count = COUNT_OF(transforms)};
