// Columns from tokens, and small tools for their values.
#include "model/structure/columns.h"

#include <limits.h>
#include <string.h>

// A grid with at least this many cells, and at most this many letters, may have marks such as S.
enum { LEAST_MARKED_CELLS = 12, MOST_GRID_LETTERS = 6, MOST_DECIMALS = 15 };

bool parse_number(const char *token, int64_t *value, uint32_t *decimals) {
  const char *const digits = token + (*token == '-');
  const char *const point = digits + strspn(digits, "0123456789");
  const size_t places = *point == '.' ? strspn(point + 1, "0123456789") : 0;
  if (point == digits || (*digits == '0' && point > digits + 1) || places > MOST_DECIMALS ||
      point[places > 0 ? places + 1 : 0] != '\0') {
    return false;
  }
  int64_t size = 0;
  for (const char *digit = digits; *digit != '\0'; digit++) {
    if (size > LARGEST_NUMBER / 10) {
      return false;
    }
    size = digit != point ? 10 * size + (*digit - '0') : size;
  }
  *value = *token == '-' ? -size : size;
  *decimals = (uint32_t)places;
  return size <= LARGEST_NUMBER && (size > 0 || *token != '-');
}

Numbers new_numbers(size_t count) {
  return (Numbers){.items = allocate(count + 1, sizeof(int64_t)), .count = count};
}

static Column new_column(size_t count, Notation notation) {
  return (Column){.values = new_numbers(count),
                  .width = {NO_COUNT, 1},
                  .notation = notation,
                  .states = NO_COUNT,
                  .bound = {NO_COUNT, 0},
                  .kind = ANY_KIND};
}

static int compare_texts(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static Column column_of_words(Words tokens) {
  Column column = new_column(tokens.count, NOTATION_WORDS);
  const Words sorted = {.items = copy_of((const void *)tokens.items, tokens.count * sizeof(char *)),
                        .count = tokens.count};
  SORT(sorted, compare_texts);
  column.symbols.items = sorted.items;
  FOR_EVERY(word, sorted) {
    if (column.symbols.count == 0 || !same_text(word, sorted.items[column.symbols.count - 1])) {
      sorted.items[column.symbols.count++] = word;
    }
  }
  for (size_t i = 0; i < tokens.count; i++) {
    const char **const found =
        (const char **)bsearch((const void *)&tokens.items[i], (const void *)sorted.items,
                               column.symbols.count, sizeof(char *), compare_texts);
    column.values.items[i] = found - sorted.items;
  }
  column.high = (int64_t)column.symbols.count - 1;
  return column;
}

Column column_of_tokens(Words tokens) {
  Column column = new_column(tokens.count, NOTATION_NUMBERS);
  for (size_t i = 0; i < tokens.count; i++) {
    int64_t *const value = &column.values.items[i];
    uint32_t decimals;
    if (!parse_number(tokens.items[i], value, &decimals) ||
        (i > 0 && decimals != column.decimals)) {
      return column_of_words(tokens);
    }
    column.decimals = decimals;
    column.low = i > 0 ? SMALLER(column.low, *value) : *value;
    column.high = i > 0 ? LARGER(column.high, *value) : *value;
  }
  return column;
}

Column column_of_letters(Words tokens, bool is_grid) {
  size_t uses[UCHAR_MAX + 1] = {0};
  size_t cells = 0;
  size_t letters = 0;
  FOR_EVERY(token, tokens) {
    for (const unsigned char *letter = (const unsigned char *)token; *letter != '\0';
         letter++, cells++) {
      letters += uses[*letter]++ == 0;
    }
  }
  Column column = new_column(cells, NOTATION_LETTERS);
  const bool has_marks = is_grid && cells >= LEAST_MARKED_CELLS && letters <= MOST_GRID_LETTERS;
  int64_t places[UCHAR_MAX + 1] = {0};
  for (size_t letter = 1; letter <= UCHAR_MAX; letter++) {
    if (has_marks && uses[letter] == 1) {
      column.marks = format("%s%c", column.marks != NULL ? column.marks : "", (int)letter);
    } else if (uses[letter] > 0) {
      column.high = places[letter] = (int64_t)column.symbols.count;
      APPEND(column.symbols, format("%c", (int)letter));
    }
  }
  int64_t *value = column.values.items;
  FOR_EVERY(token, tokens) {
    for (const unsigned char *letter = (const unsigned char *)token; *letter != '\0'; letter++) {
      *value++ = places[*letter];
    }
  }
  return column;
}

static int compare_numbers(const void *left, const void *right) {
  return ORDER_OF(*(const int64_t *)left, *(const int64_t *)right);
}

void sort_numbers(Numbers numbers) { SORT(numbers, compare_numbers); }

void shuffle_numbers(Numbers numbers, Random *random) {
  for (size_t i = 1; i < numbers.count; i++) {
    const int64_t other = random_in(random, 0, (int64_t)i);
    const int64_t held = numbers.items[i];
    numbers.items[i] = numbers.items[other];
    numbers.items[other] = held;
  }
}

void scale_to_sum(Numbers numbers, int64_t total) {
  const long double sum = SUM(long double, value, numbers, (long double)value);
  long double before = 0;
  int64_t given = 0;
  FOR_EACH(value, numbers) {
    before += sum > 0 ? (long double)*value / sum : 1 / (long double)numbers.count;
    const int64_t due = value == &numbers.items[numbers.count - 1]
                            ? total
                            : SMALLER(total, (int64_t)(before * (long double)total + 0.5L));
    *value = due - given;
    given = due;
  }
}

PairSet new_pair_set(size_t most) {
  size_t slots = 2;
  while (slots <= 2 * most) {
    slots *= 2;
  }
  return (PairSet){allocate(slots, sizeof(uint64_t)), slots - 1};
}

bool add_pair(PairSet set, int64_t first, int64_t second) {
  const uint64_t digest = digest_number(digest_number(0, (uint64_t)SMALLER(first, second)),
                                        (uint64_t)LARGER(first, second)) |
                          UINT64_C(1) << 63;
  size_t slot = digest & set.mask;
  while (set.digests[slot] != 0 && set.digests[slot] != digest) {
    slot = (slot + 1) & set.mask;
  }
  const bool is_new = set.digests[slot] == 0;
  set.digests[slot] = digest;
  return is_new;
}

void keep_pair_order(Column *first) {
  for (size_t i = 0; i < first->values.count; i++) {
    int64_t *const ends[] = {&first->values.items[i], &first[1].values.items[i]};
    if (first->ends_differ && *ends[0] == *ends[1] && first->low < first->high) {
      *ends[1] += *ends[1] < first->high ? 1 : -1;
    }
    if (first->pair_order != 0 && ORDER_OF(*ends[0], *ends[1]) == -first->pair_order) {
      const int64_t held = *ends[0];
      *ends[0] = *ends[1];
      *ends[1] = held;
    }
  }
}
