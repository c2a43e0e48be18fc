// Makes an input smaller, step by step, for as long as it passes a test.
#include <string.h>

#include "model/structure/columns.h"

// Numbers are lowered one by one only in an input that a person could read.
enum { MOST_LOWERED = 300 };

typedef struct Cut {
  int32_t count;
  size_t first; // of the rows or values that it sizes
  size_t length;
  bool keeps_values; // those that look like indices may be none
} Cut;

// Where a size is one less than its count, the last cut would fall off its end.
static bool is_cut(const Structure *input, Size size, size_t place, Cut cut) {
  const size_t whole = size_in(input, size);
  const size_t first = SMALLER(cut.first, whole - SMALLER(cut.length, whole));
  return size.count == cut.count && place >= first && place < first + cut.length;
}

// An index moves down with what it points to.
static void cut_column(const Structure *input, const InputSection *section, Column *column,
                       Cut cut) {
  const size_t width = size_in(input, column->width);
  const bool is_index = column->bound.count == cut.count && !cut.keeps_values;
  const int64_t first = column->low + (int64_t)cut.first;
  size_t kept = 0;
  column->high -= is_index ? SMALLER((int64_t)cut.length, column->high - column->low) : 0;
  for (size_t i = 0; i < column->values.count; i++) {
    if (!is_cut(input, section->rows, i / width, cut) &&
        !is_cut(input, column->width, i % width, cut)) {
      const int64_t value = column->values.items[i];
      const int64_t moved = LARGER(value - (int64_t)cut.length, LARGER(first - 1, column->low));
      column->values.items[kept++] = is_index && value >= first ? moved : value;
    }
  }
  column->values.count = kept;
}

static Structure without(const Structure *input, Cut cut) {
  const Structure copy = copy_input(input);
  FOR_EACH(section, copy.sections) {
    FOR_EACH(column, section->columns) {
      cut_column(input, section, column, cut);
    }
  }
  copy.counts.items[cut.count].value -= (int64_t)cut.length;
  return copy;
}

static bool passes_without(const Structure *input, Cut cut, StructureTest test) {
  Arena temporary;
  arena_begin(&temporary);
  const Structure smaller = without(input, cut);
  const bool passes = input_passes(test, &smaller);
  arena_end(&temporary);
  return passes;
}

static bool try_cut(Structure *input, Cut cut, StructureTest test) {
  const Count *const count = &input->counts.items[cut.count];
  bool passes = passes_without(input, cut, test);
  if (!passes && count->sizes && count->bounds) {
    cut.keeps_values = true;
    passes = passes_without(input, cut, test);
  }
  if (passes) {
    *input = without(input, cut);
  }
  return passes;
}

static size_t value_of(const Structure *input, int32_t count) {
  return (size_t)input->counts.items[count].value;
}

static bool can_cut(const Structure *input, Cut cut, StructureTest test) {
  const size_t whole = value_of(input, cut.count);
  return cut.length < whole && cut.first + cut.length <= whole && seconds_now() < test.deadline;
}

// Few tries, however long the input is.
static void trim_ends(Structure *input, int32_t count, StructureTest test) {
  for (size_t length = value_of(input, count) / 2; length > 0; length /= 2) {
    const Cut front = {.count = count, .length = length};
    while (can_cut(input, front, test)) {
      const Cut back = {.count = count, .first = value_of(input, count) - length, .length = length};
      if (!try_cut(input, front, test) && !try_cut(input, back, test)) {
        break;
      }
    }
  }
}

// Halves first, then quarters, and so on.
static void cut_stretches(Structure *input, int32_t count, StructureTest test) {
  for (size_t length = value_of(input, count) / 2; length > 0; length /= 2) {
    Cut cut = {.count = count, .length = length};
    while (can_cut(input, cut, test)) {
      if (!try_cut(input, cut, test)) {
        cut.first += length;
      }
    }
  }
}

typedef void Cutting(Structure *input, int32_t count, StructureTest test);

// True if anything went.
static bool cut_each_count(Structure *input, Cutting *cutting, StructureTest test) {
  bool has_cut = false;
  for (int32_t count = 0; count < (int32_t)input->counts.count; count++) {
    const Count before = input->counts.items[count];
    if (before.sizes || before.bounds) {
      cutting(input, count, test);
      has_cut |= input->counts.items[count].value < before.value;
    }
  }
  return has_cut;
}

typedef LIST_OF(int64_t *) Places;

static void set_all(Places places, int64_t value) {
  FOR_EVERY(place, places) {
    *place = value;
  }
}

// They hold one value, and move towards 0 together: 0, 1 and 2 are tried first, and then halves.
static bool lower_together(const Structure *input, Places places, StructureTest test) {
  const int64_t before = *places.items[0];
  const int64_t sign = before < 0 ? -1 : 1;
  int64_t failing = -1; // in size, as is the next
  int64_t passing = sign * before;
  for (uint32_t step = 0; failing + 1 < passing && seconds_now() < test.deadline; step++) {
    const int64_t tried = step < 3 ? failing + 1 : failing + (passing - failing) / 2;
    set_all(places, sign * tried);
    if (input_passes(test, input)) {
      passing = tried;
    } else {
      failing = tried;
    }
  }
  set_all(places, sign * passing);
  return sign * passing != before;
}

static Places printed_values(const InputSection *section, const Column *column) {
  const int64_t *const kinds = section->columns.items->values.items;
  Places places = {0};
  for (size_t i = 0; i < column->values.count; i++) {
    if (column->kind == ANY_KIND || column->kind == kinds[i]) {
      APPEND(places, &column->values.items[i]);
    }
  }
  return places;
}

// Equal values first move together, since a tie is often the fault.
static bool lower_column(const Structure *input, Places places, StructureTest test) {
  bool lowered = false;
  FOR_EVERY(place, places) {
    const Places tied = FILTER(Places, other, places, *other == *place);
    if (tied.count > 1 && tied.items[0] == place) {
      lowered |= lower_together(input, tied, test);
    }
    lowered |= lower_together(input, (Places){.items = &place, .count = 1}, test);
  }
  return lowered;
}

static bool lower_values(const Structure *input, StructureTest test) {
  if (values_with(input, counts_of(input)) > MOST_LOWERED) {
    return false;
  }
  bool lowered = false;
  FOR_EACH(section, input->sections) {
    FOR_EACH(column, section->columns) {
      if (column->states == NO_COUNT) {
        lowered |= lower_column(input, printed_values(section, column), test);
      }
    }
  }
  return lowered;
}

Structure cut_down(Structure input, StructureTest test) {
  input = copy_input(&input);
  bool progressed = true;
  while (progressed && seconds_now() < test.deadline) {
    progressed = cut_each_count(&input, trim_ends, test);
    progressed |= cut_each_count(&input, cut_stretches, test);
    if (!progressed) {
      progressed = lower_values(&input, test);
    }
  }
  return input;
}
