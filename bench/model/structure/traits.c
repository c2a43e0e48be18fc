// What the columns of an input seem to be: indices, edges, ranges, a permutation.
#include "model/structure/columns.h"

// Values that reach this part of a count are taken to be bounded by it.
enum { BOUND_DIVISOR = 4, LEAST_FOR_A_TRAIT = 4 };

static bool is_whole(const Column *column) {
  return column->notation == NOTATION_NUMBERS && column->decimals == 0;
}

// The smallest stated count that is at least `high`, and not far above it; or NO_COUNT.
static int32_t count_above(const Structure *input, int64_t high, bool any_count, int64_t divisor) {
  int32_t found = NO_COUNT;
  for (int32_t i = 0; i < (int32_t)input->counts.count; i++) {
    const Count *const count = &input->counts.items[i];
    if (count->stated && (any_count || count->sizes || count->bounds) && count->value >= high &&
        count->value / divisor <= high &&
        (found == NO_COUNT || count->value < input->counts.items[found].value)) {
      found = i;
    }
  }
  return found;
}

// Indices start at 1, unless one of them is 0.
static void bind_to(Structure *input, Column *column, int32_t count, int64_t low) {
  const int64_t value = input->counts.items[count].value;
  column->bound = (Size){count, low <= 0 && column->high < value ? -1 : 0};
  column->low = SMALLER(low, 1);
  column->high = value + column->bound.offset;
  input->counts.items[count].bounds = true;
}

static size_t leader_of(Numbers leaders, size_t vertex) {
  while (leaders.items[vertex] != 0) {
    const size_t next = (size_t)leaders.items[vertex] - 1;
    leaders.items[vertex] = leaders.items[next] != 0 ? leaders.items[next] : leaders.items[vertex];
    vertex = next;
  }
  return vertex;
}

static bool is_tree(const Column *first) {
  if (first->high - first->low != (int64_t)first->values.count) {
    return false;
  }
  const Numbers leaders = new_numbers(first->values.count + 1); // each plus one, and 0 for itself
  for (size_t i = 0; i < first->values.count; i++) {
    const size_t ends[] = {leader_of(leaders, (size_t)(first->values.items[i] - first->low)),
                           leader_of(leaders, (size_t)(first[1].values.items[i] - first->low))};
    if (ends[0] == ends[1]) {
      return false;
    }
    leaders.items[ends[0]] = (int64_t)ends[1] + 1;
  }
  return true;
}

// The first and the next column are pairs if one count bounds both, or if they look like ranges.
static void find_pairs(Structure *input, Column *first) {
  const PairSet seen = new_pair_set(first->values.count);
  bool occurs[3] = {false};
  bool repeats = false;
  for (size_t i = 0; i < first->values.count; i++) {
    occurs[1 + ORDER_OF(first->values.items[i], first[1].values.items[i])] = true;
    repeats = !add_pair(seen, first->values.items[i], first[1].values.items[i]) || repeats;
  }
  const int64_t low = SMALLER(first->low, first[1].low);
  const int64_t high = LARGER(first->high, first[1].high);
  const int32_t count = low >= 0 ? count_above(input, high, true, BOUND_DIVISOR) : NO_COUNT;
  if (count == NO_COUNT && (occurs[2] || first->high < first[1].high / BOUND_DIVISOR)) {
    return;
  }
  for (Column *end = first; end <= first + 1; end++) {
    end->low = low;
    end->high = high;
    if (count != NO_COUNT) {
      bind_to(input, end, count, low);
    }
  }
  if (!occurs[2]) {
    first->pair_order = -1;
  } else if (!occurs[0]) {
    first->pair_order = 1;
  }
  first->ends_differ = !occurs[1];
  first->simple_graph = count != NO_COUNT && !occurs[1] && !repeats;
  first->role = count != NO_COUNT && is_tree(first) ? ROLE_TREE : ROLE_PAIRS;
  first[1].role = ROLE_SECOND_END;
}

// The root has no parent, or one that stands for none. The others may be in any order only if the
// root is left out.
static bool is_parent_list(const Structure *input, const Column *column) {
  const int64_t vertices = input->counts.items[column->bound.count].value;
  bool parents_first = (int64_t)column->values.count == vertices;
  for (size_t i = 0; i < column->values.count && parents_first; i++) {
    parents_first = column->values.items[i] <= (int64_t)i - (column->values.items[0] < 0);
  }
  return parents_first || (int64_t)column->values.count == vertices - 1;
}

static void find_order(Column *column) {
  const Numbers sorted = {.items =
                              copy_of(column->values.items, column->values.count * sizeof(int64_t)),
                          .count = column->values.count};
  sort_numbers(sorted);
  column->sorted = sorted.items[0] < sorted.items[sorted.count - 1];
  column->distinct = true;
  for (size_t i = 0; i < sorted.count; i++) {
    column->sorted = column->sorted && sorted.items[i] == column->values.items[i];
    column->distinct = column->distinct && (i == 0 || sorted.items[i - 1] != sorted.items[i]);
  }
}

static void find_column_traits(Structure *input, const InputSection *section, Column *column) {
  const bool has_next = column + 1 < section->columns.items + section->columns.count;
  if (column->role == ROLE_VALUES && has_next && section->rows.count != NO_COUNT &&
      is_whole(column) && is_whole(column + 1) && column->kind == column[1].kind) {
    find_pairs(input, column);
  }
  if (column->role != ROLE_VALUES || column->values.count < LEAST_FOR_A_TRAIT) {
    return;
  }
  const int32_t count = is_whole(column) && column->low >= -1
                            ? count_above(input, column->high, false, BOUND_DIVISOR)
                            : NO_COUNT;
  if (count != NO_COUNT) {
    bind_to(input, column, count, column->low);
    column->role = is_parent_list(input, column) ? ROLE_PARENTS : ROLE_VALUES;
  }
  if (column->notation != NOTATION_LETTERS) {
    find_order(column);
  }
}

// A number of a header that sizes nothing is a value, such as K. It may be bounded by a count.
static void settle_scalar(Structure *input, Column *column) {
  const Count *const own = &input->counts.items[column->states];
  if (own->sizes || own->bounds) {
    return;
  }
  const int32_t count = count_above(input, column->high, false, INT64_MAX);
  column->states = NO_COUNT;
  column->bound.count = count;
}

void find_traits(Structure *input) {
  FOR_EACH(section, input->sections) {
    FOR_EACH(column, section->columns) {
      find_column_traits(input, section, column);
    }
  }
  FOR_EACH(section, input->sections) {
    FOR_EACH(column, section->columns) {
      if (column->states != NO_COUNT) {
        settle_scalar(input, column);
      }
    }
  }
}
