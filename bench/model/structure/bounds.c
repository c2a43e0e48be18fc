// Learns the statement's bounds by asking a validator. It tries round numbers, as setters use.
#include <math.h>

#include "model/structure/columns.h"

// No input is grown to hold more values than this.
static const double MOST_VALUES = 6e6;

typedef struct Probe {
  const Structure *input;
  StructureTest valid;
  size_t section; // with `column`, where a value is tried
  size_t column;
  Numbers counts; // or from where they grow
  int32_t only;
} Probe;

// Gives the input that tries a number; or one without sections, if that would be too large.
typedef Structure Attempt(const Probe *probe, int64_t number);

static Numbers round_numbers_above(int64_t least, int64_t unit) {
  static const int64_t tenths[] = {10, 15, 20, 25, 30, 40, 50};
  static const uint32_t bits[] = {8, 16, 20, 30, 31, 32, 60};
  Numbers all = {0};
  for (int64_t power = 1; power < LARGEST_NUMBER / 10; power *= 10) {
    for (size_t i = 0; i < COUNT_OF(tenths); i++) {
      APPEND(all, power < 10 ? tenths[i] / 10 : power / 10 * tenths[i]);
    }
    APPEND(all, 10 * power - 1);
  }
  for (size_t i = 0; i < COUNT_OF(bits); i++) {
    APPEND(all, (INT64_C(1) << bits[i]) - 1);
  }
  APPEND(all, LARGEST_NUMBER / 4);
  APPEND(all, LARGEST_NUMBER);
  sort_numbers(all);
  Numbers above = {0};
  FOR_EVERY(number, all) {
    if (number <= LARGEST_NUMBER / unit && number * unit > least) {
      APPEND(above, number * unit);
    }
  }
  return above;
}

typedef enum Answer { ANSWER_VALID, ANSWER_REFUSED, ANSWER_TOO_LARGE } Answer;

static Answer try_number(const Probe *probe, Attempt *attempt, int64_t number) {
  Arena temporary;
  arena_begin(&temporary);
  const Structure input = attempt(probe, number);
  Answer answer = ANSWER_TOO_LARGE;
  if (input.sections.count > 0) {
    answer = input_passes(probe->valid, &input) ? ANSWER_VALID : ANSWER_REFUSED;
  }
  arena_end(&temporary);
  return answer;
}

// The steps double, since the tests usually come close. A validator that refuses none of them does
// not know the statement's bound, and then `known` must do.
static int64_t highest_valid(const Probe *probe, Attempt *attempt, int64_t known, int64_t unit) {
  const Numbers numbers = round_numbers_above(known, unit);
  size_t valid = 0; // so many are
  size_t end = numbers.count;
  bool bounded = false;
  for (size_t step = 1; valid < end; step *= 2) {
    const size_t place = end < numbers.count ? (valid + end) / 2 : SMALLER(valid + step, end) - 1;
    const Answer answer = try_number(probe, attempt, numbers.items[place]);
    bounded = bounded || answer == ANSWER_REFUSED;
    if (answer == ANSWER_VALID) {
      valid = place + 1;
    } else {
      end = place;
    }
    step = SMALLER(step, numbers.count);
  }
  return bounded && valid > 0 ? numbers.items[valid - 1] : known;
}

static Column *column_in(const Structure *input, const Probe *probe) {
  return &input->sections.items[probe->section].columns.items[probe->column];
}

// Of the values that are printed: the highest for a sign of 1, and the lowest for -1.
static int64_t *extreme_of(const Structure *input, const Probe *probe, int64_t sign) {
  const Column *const column = column_in(input, probe);
  const int64_t *const kinds = input->sections.items[probe->section].columns.items->values.items;
  int64_t *found = NULL;
  for (size_t i = 0; i < column->values.count; i++) {
    if ((column->kind == ANY_KIND || column->kind == kinds[i]) &&
        (found == NULL || sign * column->values.items[i] >= sign * *found + (sign < 0))) {
      found = &column->values.items[i];
    }
  }
  return found;
}

static Structure with_highest(const Probe *probe, int64_t number) {
  const Structure copy = copy_input(probe->input);
  *extreme_of(&copy, probe, 1) = number;
  return copy;
}

static Structure with_lowest(const Probe *probe, int64_t number) {
  const Structure copy = copy_input(probe->input);
  *extreme_of(&copy, probe, -1) = number;
  return copy;
}

static bool allows(const Probe *probe, Attempt *attempt, int64_t number) {
  return try_number(probe, attempt, number) == ANSWER_VALID;
}

// A count is its bound if the count, or one less, is the highest that is allowed.
static void probe_highest(const Probe *probe, const Structure *input, Column *column) {
  int64_t known = column->high;
  if (column->bound.count != NO_COUNT) {
    const int64_t count = probe->input->counts.items[column->bound.count].value;
    const bool beyond = allows(probe, with_highest, count + 1);
    for (int32_t offset = 0; offset >= -1 && !beyond; offset--) {
      if (allows(probe, with_highest, count + offset)) {
        column->bound.offset = offset;
        column->high = (int64_t)size_in(input, column->bound);
        return;
      }
    }
    column->bound.count = NO_COUNT;
    known = *extreme_of(input, probe, 1);
  }
  column->high = highest_valid(probe, with_highest, known, (int64_t)pow(10, column->decimals));
}

static Structure with_negated(const Probe *probe, int64_t number) {
  return with_lowest(probe, -number);
}

// A validator that takes any number does not know the bound, and then the tests' lowest must do.
static void probe_lowest(const Probe *probe, Column *column) {
  const int64_t unit = (int64_t)pow(10, column->decimals);
  const int64_t negative = LARGER(unit, -column->low);
  if (allows(probe, with_negated, LARGEST_NUMBER)) {
    return;
  }
  const int64_t lows[] = {-column->high, -negative, 0, 1, 2};
  for (size_t i = 0; i < COUNT_OF(lows); i++) {
    if (lows[i] <= column->low && allows(probe, with_lowest, lows[i])) {
      column->low = i < 2 ? -highest_valid(probe, with_negated, -lows[i], unit) : lows[i];
      return;
    }
  }
}

static void probe_column(const Probe *probe, const Structure *input, Column *column) {
  const bool is_structure =
      column->bound.count != NO_COUNT && (column->role != ROLE_VALUES || column->distinct);
  if (column->notation != NOTATION_NUMBERS || column->states != NO_COUNT || is_structure ||
      extreme_of(probe->input, probe, 1) == NULL || extreme_of(input, probe, 1) == NULL) {
    return;
  }
  const int64_t highest = *extreme_of(probe->input, probe, 1);
  const bool is_plain = column->role == ROLE_VALUES && !column->distinct && !column->sorted;
  if (is_plain && column->values.count > 1 && column->low >= 0 && column->high < INT32_MAX &&
      !allows(probe, with_highest, highest - 1) && !allows(probe, with_highest, highest + 1)) {
    column->keeps_sum = true; // the usual reason why no one value may change
    column->bound.count = NO_COUNT;
    column->high = LARGER(column->high, SUM(int64_t, value, column->values, value));
    column->low = 0;
    return;
  }
  probe_highest(probe, input, column);
  probe_lowest(probe, column);
  column->low =
      SMALLER(column->low, column->high); // the sample may allow less than the input holds
}

// The pair with the highest first end gets that as its second too.
static Structure with_equal_ends(const Probe *probe, int64_t number) {
  (void)number;
  const Structure copy = copy_input(probe->input);
  const Column *const first = column_in(&copy, probe);
  const int64_t *const end = extreme_of(&copy, probe, 1);
  first[1].values.items[end - first->values.items] = *end;
  return copy;
}

// Where a range from 0 cannot be empty, it may be half-open, and then end at the count itself.
static void probe_ends(const Probe *probe, const Structure *input, Column *first) {
  if (!first->ends_differ || extreme_of(probe->input, probe, 1) == NULL) {
    return;
  }
  first->ends_differ = !allows(probe, with_equal_ends, 0);
  if (!first->ends_differ || first->bound.count == NO_COUNT || first->bound.offset == 0) {
    return;
  }
  Probe second = *probe;
  second.column++;
  if (allows(&second, with_highest, probe->input->counts.items[first->bound.count].value)) {
    first->bound.offset = first[1].bound.offset = 0;
    first->high = first[1].high = (int64_t)size_in(input, first->bound);
  }
}

// So many columns get their first value twice.
static Structure with_repeat(const Probe *probe, int64_t columns) {
  const Structure copy = copy_input(probe->input);
  const Column *const first = column_in(&copy, probe);
  for (int64_t i = 0; i < columns; i++) {
    first[i].values.items[1] = first[i].values.items[0];
  }
  return copy;
}

static bool refuses_repeats(const Probe *probe, int64_t columns) {
  const Column *const first = column_in(probe->input, probe);
  return first->kind == ANY_KIND && first->values.count > 1 && !allows(probe, with_repeat, columns);
}

void probe_ranges(Structure *input, const Structure *sample, StructureTest valid) {
  for (size_t i = 0; i < input->sections.count; i++) {
    Column *const columns = input->sections.items[i].columns.items;
    for (size_t j = 0; j < input->sections.items[i].columns.count; j++) {
      const Probe probe = {.input = sample, .valid = valid, .section = i, .column = j};
      probe_column(&probe, input, &columns[j]);
      if (columns[j].role == ROLE_PAIRS) {
        probe_ends(&probe, input, &columns[j]);
        columns[j].is_graph = columns[j].simple_graph && refuses_repeats(&probe, 2);
      }
      if (columns[j].role == ROLE_VALUES && columns[j].notation == NOTATION_NUMBERS) {
        columns[j].must_differ = columns[j].distinct && refuses_repeats(&probe, 1);
      }
      if (columns[j].role == ROLE_SECOND_END) {
        columns[j].low = columns[j - 1].low;
        columns[j - 1].high = columns[j].high;
      }
    }
  }
}

static bool grows(const Probe *probe, size_t place) {
  const Count *const count = &probe->input->counts.items[place];
  return probe->only == NO_COUNT ? count->sizes || count->bounds : probe->only == (int32_t)place;
}

static int64_t largest_of(const Probe *probe) {
  int64_t largest = 0;
  for (size_t i = 0; i < probe->counts.count; i++) {
    if (grows(probe, i)) {
      largest = LARGER(largest, probe->counts.items[i]);
    }
  }
  return largest;
}

// One that is next to the largest stays next to it, as the edges of a tree do to its vertices.
static Numbers grown_to(const Probe *probe, int64_t number) {
  const int64_t largest = largest_of(probe);
  const Numbers counts = MAP(Numbers, count, probe->counts, count);
  for (size_t i = 0; i < counts.count; i++) {
    int64_t *const value = &counts.items[i];
    if (grows(probe, i)) {
      *value = *value >= largest - 1
                   ? number - (largest - *value)
                   : (int64_t)((long double)*value * (long double)number / (long double)largest);
    }
  }
  return counts;
}

static Structure with_counts(const Probe *probe, int64_t number) {
  const Numbers counts = grown_to(probe, number);
  return values_with(probe->input, counts) <= MOST_VALUES
             ? resize_input(probe->input, counts, &(Random){1})
             : (Structure){0};
}

Numbers probe_counts(const Structure *input, Numbers from, int32_t only, StructureTest valid) {
  const Probe probe = {.input = input, .valid = valid, .counts = from, .only = only};
  const int64_t largest = largest_of(&probe);
  return largest > 0 ? grown_to(&probe, highest_valid(&probe, with_counts, largest, 1)) : from;
}

static Structure with_copies(const Probe *probe, int64_t number) {
  Structure copy = *probe->input;
  copy.copies = (uint32_t)SMALLER(number, UINT32_MAX);
  const bool fits = values_with(&copy, counts_of(&copy)) <= MOST_VALUES;
  return fits ? copy : (Structure){0};
}

uint32_t probe_copies(const Structure *input, StructureTest valid) {
  return (uint32_t)highest_valid(&(Probe){.input = input, .valid = valid}, with_copies, 1, 1);
}
