// Makes an input smaller, step by step, for as long as it passes a test.
#include <string.h>

#include "model/structure/columns.h"

// Numbers are lowered one by one only in an input that a person could read.
enum { MOST_LOWERED = 300 };

typedef struct Cut {
  int32_t count;
  size_t first; // of the rows or values that it sizes
  size_t length;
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
  const bool is_index = column->bound.count == cut.count;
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

// Halves first, then quarters, and so on. True if anything went.
static bool cut_count(Structure *input, int32_t count, StructureTest test) {
  const int64_t before = input->counts.items[count].value;
  for (size_t length = (size_t)before / 2; length > 0; length /= 2) {
    for (Cut cut = {count, 0, length};
         seconds_now() < test.deadline &&
         cut.first + length <= (size_t)input->counts.items[count].value &&
         length < (size_t)input->counts.items[count].value;) {
      if (passes_without(input, cut, test)) {
        *input = without(input, cut);
      } else {
        cut.first += length;
      }
    }
  }
  return input->counts.items[count].value < before;
}

static bool lower_value(const Structure *input, int64_t *value, StructureTest test) {
  const int64_t before = *value;
  const int64_t sign = before < 0 ? -1 : 1;
  int64_t failing = -1; // in size, as is the next
  int64_t passing = sign * before;
  for (uint32_t step = 0; failing + 1 < passing && seconds_now() < test.deadline; step++) {
    const int64_t tried = step < 3 ? failing + 1 : failing + (passing - failing) / 2;
    *value = sign * tried;
    *(input_passes(test, input) ? &passing : &failing) = tried;
  }
  *value = sign * passing;
  return *value != before;
}

static bool lower_values(const Structure *input, StructureTest test) {
  bool lowered = false;
  FOR_EACH(section, input->sections) {
    FOR_EACH(column, section->columns) {
      for (size_t i = 0; i < column->values.count && column->states == NO_COUNT; i++) {
        if (column->kind == ANY_KIND || column->kind == section->columns.items->values.items[i]) {
          lowered = lower_value(input, &column->values.items[i], test) || lowered;
        }
      }
    }
  }
  return lowered;
}

Structure cut_down(Structure input, StructureTest test) {
  input = copy_input(&input);
  for (bool progressed = true; progressed && seconds_now() < test.deadline;) {
    progressed = false;
    for (int32_t count = 0; count < (int32_t)input.counts.count; count++) {
      const Count *const own = &input.counts.items[count];
      progressed = ((own->sizes || own->bounds) && cut_count(&input, count, test)) || progressed;
    }
    progressed = progressed || (values_with(&input, counts_of(&input)) <= MOST_LOWERED &&
                                lower_values(&input, test));
  }
  return input;
}
