// An input at another size, with its counts still true.
#include <math.h>

#include "model/structure/transforms.h"

static size_t size_with(Numbers counts, Size size) {
  const int64_t value = (size.count != NO_COUNT ? counts.items[size.count] : 0) + size.offset;
  return (size_t)LARGER(value, 0);
}

size_t size_in(const Structure *input, Size size) {
  const int64_t value = size.count != NO_COUNT ? input->counts.items[size.count].value : 0;
  return (size_t)LARGER(value + size.offset, 0);
}

Numbers counts_of(const Structure *input) {
  return MAP(Numbers, count, input->counts, count.value);
}

static double values_in_one_copy(const Structure *input, Numbers counts) {
  double total = 0;
  FOR_EACH(section, input->sections) {
    const double width = SUM(double, each, section->columns, (double)size_with(counts, each.width));
    total += (double)size_with(counts, section->rows) * width;
  }
  return total;
}

double values_with(const Structure *input, Numbers counts) {
  const Structure *const padding = input->padding;
  const double first = values_in_one_copy(input, counts);
  const double each = padding != NULL ? values_in_one_copy(padding, counts_of(padding)) : first;
  return first + each * (LARGER(input->copies, 1) - 1);
}

Numbers counts_up_to(const Structure *input, int64_t most) {
  const Numbers counts = counts_of(input);
  for (size_t i = 0; i < counts.count; i++) {
    const Count *const own = &input->counts.items[i];
    const bool has_next = ANY(other, input->counts, other.value == own->value + 1);
    const bool one_fewer = has_next && own->value > 2;
    if (own->sizes || own->bounds) {
      counts.items[i] = SMALLER(own->value, LARGER(most - one_fewer, own->sizes ? 0 : 1));
    }
  }
  return counts;
}

void fit_to_graphs(const Structure *input, Numbers counts) {
  FOR_EACH(section, input->sections) {
    FOR_EACH(column, section->columns) {
      const Size rows = section->rows;
      if (!column->is_graph || rows.count == NO_COUNT || column->bound.count == NO_COUNT ||
          rows.count == column->bound.count) {
        continue;
      }
      const bool was_connected = (int64_t)column->values.count >= column->high - column->low;
      int64_t *const vertices = &counts.items[column->bound.count];
      int64_t *const edges = &counts.items[rows.count];
      *vertices = LARGER(*vertices, 2);
      *edges = (int64_t)fmin((double)*edges, (double)*vertices * (double)(*vertices - 1) / 2);
      *edges = was_connected ? LARGER(*edges, *vertices - 1) : *edges;
    }
  }
}

// Its columns still share their values with the original.
static Structure copy_layout(const Structure *input) {
  Structure copy = {.copies = input->copies, .padding = input->padding};
  APPEND_ALL(copy.counts, input->counts);
  FOR_EACH(section, input->sections) {
    InputSection own = {.rows = section->rows};
    APPEND_ALL(own.columns, section->columns);
    APPEND(copy.sections, own);
  }
  return copy;
}

static void own_values(Column *column) {
  column->values.items =
      copy_of(column->values.items, (column->values.count + 1) * sizeof(int64_t));
}

Structure copy_input(const Structure *input) {
  const Structure copy = copy_layout(input);
  FOR_EACH(section, copy.sections) {
    FOR_EACH(column, section->columns) {
      own_values(column);
    }
  }
  return copy;
}

// One from each of as many equal parts of its range.
static void draw_distinct(Column *column, Random *random) {
  const int64_t count = (int64_t)column->values.count;
  const int64_t step = LARGER((column->high - column->low + 1) / LARGER(count, 1), 1);
  for (int64_t i = 0; i < count; i++) {
    const int64_t value = column->low + i * step + random_in(random, 0, step - 1);
    column->values.items[i] =
        column->notation == NOTATION_NUMBERS ? value : value % (column->high + 1);
  }
  shuffle_numbers(column->values, random);
}

// From the old values, so that they are spread as before. An index keeps its place in its range.
static void draw_like(Column *column, const Column *old, size_t row_by_row, Random *random) {
  const double stretch =
      (double)(column->high - column->low + 1) / (double)(old->high - old->low + 1);
  Random places = {row_by_row};
  FOR_EACH(value, column->values) {
    *value = old->values.count > 0
                 ? old->values.items[random_in(&places, 0, (int64_t)old->values.count - 1)]
                 : column->low;
    if (column->high != old->high) {
      const double place = (double)(*value - old->low) + (double)random_in(random, 0, 999) / 1000;
      *value = SMALLER(column->low + (int64_t)(place * stretch), column->high);
    }
  }
}

// The columns of a section draw the same old rows, which keeps what holds within a row.
static bool resize_column(const Structure *input, const InputSection *section, Column *column,
                          uint64_t rows_seed, Random *random) {
  const Column old = *column;
  const size_t count = size_in(input, section->rows) * size_in(input, column->width);
  if (column->bound.count != NO_COUNT) {
    const int64_t bound = (int64_t)size_in(input, column->bound);
    column->high = old.values.count == 1 && count == 1 ? SMALLER(column->high, bound) : bound;
    column->low = SMALLER(column->low, column->high);
  }
  if (count == old.values.count && column->high == old.high) {
    own_values(column);
    return false;
  }
  column->values = new_numbers(count);
  if (column->distinct) {
    draw_distinct(column, random);
  } else {
    draw_like(column, &old, rows_seed, random);
  }
  if (column->sorted) {
    sort_numbers(column->values);
  }
  if (column->keeps_sum && old.values.count > 0) {
    const long double sum = SUM(long double, value, old.values, (long double)value);
    const long double mean = sum / (long double)old.values.count;
    scale_to_sum(column->values, (int64_t)(mean * (long double)count + 0.5L));
  }
  return true;
}

Structure resize_input(const Structure *input, Numbers counts, Random *random) {
  Structure copy = copy_layout(input);
  FOR_EACH(count, copy.counts) {
    count->value = counts.items[count - copy.counts.items];
  }
  FOR_EACH(section, copy.sections) {
    const uint64_t rows_seed = random_next(random);
    FOR_EACH(column, section->columns) {
      const bool changed = resize_column(&copy, section, column, rows_seed, random);
      if (changed && (column->role == ROLE_PARENTS || column->role == ROLE_SECOND_END)) {
        redraw_structure(column->role == ROLE_PARENTS ? column : column - 1, random);
      }
    }
  }
  return copy;
}
