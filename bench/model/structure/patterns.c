// Texts, lists and grids made of two values: the lowest and the highest.
#include <string.h>

#include "model/structure/transforms.h"

typedef enum Pattern {
  PATTERN_UNIFORM,
  PATTERN_LAST,
  PATTERN_FIRST,
  PATTERN_MIDDLE,
  PATTERN_HALVES,
  PATTERN_ALTERNATING,
  PATTERN_RANDOM,
  PATTERN_THUE_MORSE,
  PATTERN_FIBONACCI,
  PATTERN_BLOCKS,
  PATTERN_CHECKERBOARD,
  PATTERN_SNAKE,
  PATTERN_UPRIGHT_SNAKE,
  PATTERN_SPARSE,
  INVERTED = 32,
} Pattern;

enum { BLOCK = 400 };

// Every second row is a wall, with a gap at one end and then at the other.
static bool is_wall_of_snake(size_t row, size_t place, size_t rows, size_t width) {
  return row % 2 == 1 && row + 1 < rows && place != (row % 4 == 1 ? width - 1 : 0);
}

static size_t golden_floor(size_t number) { return (size_t)((double)number * 0.6180339887498949); }

static bool is_high(const EditTarget *target, Pattern pattern, size_t place) {
  const size_t count = target->values.count;
  const size_t width = LARGER(target->width, 1);
  switch (pattern) {
  case PATTERN_LAST:
    return place == count - 1;
  case PATTERN_FIRST:
    return place == 0;
  case PATTERN_MIDDLE:
    return place == count / 2;
  case PATTERN_HALVES:
    return place >= count / 2;
  case PATTERN_ALTERNATING:
    return place % 2 == 1;
  case PATTERN_RANDOM:
    return random_next(target->random) % 2 == 1;
  case PATTERN_THUE_MORSE:
    return __builtin_parityll(place) == 1;
  case PATTERN_FIBONACCI:
    return golden_floor(place + 2) == golden_floor(place + 1);
  case PATTERN_BLOCKS:
    return place % BLOCK == BLOCK - 1;
  case PATTERN_CHECKERBOARD:
    return (place / width + place % width) % 2 == 1;
  case PATTERN_SNAKE:
    return is_wall_of_snake(place / width, place % width, count / width, width);
  case PATTERN_UPRIGHT_SNAKE:
    return is_wall_of_snake(place % width, place / width, width, count / width);
  case PATTERN_SPARSE:
    return random_next(target->random) % 10 == 0;
  default:
    return false;
  }
}

static char next_letter(char letter) { return (char)(letter == 'z' ? 'a' : letter + 1); }

// A text may have shown only one letter. The validator will say if the next one is allowed.
static void fill_pattern(const EditTarget *target) {
  Column *const column = target->column;
  const Pattern pattern = (Pattern)(target->argument & ~INVERTED);
  const bool inverted = (target->argument & INVERTED) != 0;
  if (column->notation == NOTATION_LETTERS && column->high == 0 && pattern != PATTERN_UNIFORM) {
    const char *const letter = column->symbols.items[0];
    column->symbols = WORDS(letter, format("%c", next_letter(*letter)));
    column->high = 1;
  }
  for (size_t i = 0; i < target->values.count; i++) {
    target->values.items[i] = is_high(target, pattern, i) != inverted ? column->high : column->low;
  }
}

static void fill_kind(const EditTarget *target) {
  FOR_EACH(value, target->values) {
    *value = SMALLER(target->argument, target->column->high);
  }
}

static void fill_cycle(const EditTarget *target) {
  for (size_t i = 0; i < target->values.count; i++) {
    target->values.items[i] = (int64_t)i % (target->column->high + 1);
  }
}

static void make_palindrome(const EditTarget *target) {
  const Numbers values = target->values;
  for (size_t i = 0; i < values.count / 2; i++) {
    values.items[values.count - 1 - i] = values.items[i];
  }
}

static void sort_along_snake(const EditTarget *target) {
  sort_numbers(target->values);
  const int64_t *const sorted =
      copy_of(target->values.items, target->values.count * sizeof(int64_t));
  const size_t width = LARGER(target->width, 1);
  for (size_t i = 0; i < target->values.count / width * width; i++) {
    target->values.items[i] =
        sorted[i / width % 2 == 1 ? i / width * width + width - 1 - i % width : i];
  }
}

static void fill_longest_word(const EditTarget *target) {
  const Words words = target->column->symbols;
  size_t longest = 0;
  for (size_t i = 0; i < words.count; i++) {
    longest = strlen(words.items[i]) > strlen(words.items[longest]) ? i : longest;
  }
  FOR_EACH(value, target->values) {
    *value = (int64_t)longest;
  }
}

static const char *with_prefix_of(const char *word, char letter) {
  enum { KEPT = 4 };
  char *const copy = copy_text(word, strlen(word));
  memset(copy, letter, strlen(word) > KEPT ? strlen(word) - KEPT : 0);
  return copy;
}

static void share_prefixes(const EditTarget *target) {
  Column *const column = target->column;
  const char letter = *column->symbols.items[0];
  if (letter != '\0') {
    column->symbols = MAP(Words, word, column->symbols, with_prefix_of(word, letter));
  }
}

// These two have the same polynomial hash modulo 2^64, for every odd base.
static void add_colliding_words(const EditTarget *target) {
  enum { LENGTH = 1024 };
  Column *const column = target->column;
  const char letter = *column->symbols.items[0];
  column->symbols = MAP(Words, word, column->symbols, word);
  for (size_t i = 0; i < SMALLER(target->values.count, 2) && letter != '\0'; i++) {
    char *const word = allocate(LENGTH + 1, 1);
    for (size_t place = 0; place < LENGTH; place++) {
      word[place] =
          (char)(is_high(target, PATTERN_THUE_MORSE, place) == (i == 1) ? letter
                                                                        : next_letter(letter));
    }
    target->values.items[i] = (int64_t)column->symbols.count;
    APPEND(column->symbols, word);
  }
}

enum { SEQUENCE = ON_NUMBERS | ON_LETTERS };

static const Transform transforms[] = {
    {.result = "as low as allowed",
     .apply = fill_pattern,
     .scope = ON_NUMBERS | ON_SCALAR,
     .rank = 1,
     .argument = PATTERN_UNIFORM,
     .extreme = 1},
    {.result = "as high as allowed",
     .apply = fill_pattern,
     .scope = ON_NUMBERS | ON_SCALAR,
     .rank = 1,
     .argument = PATTERN_UNIFORM | INVERTED,
     .extreme = 3},
    {.result = "all the same",
     .apply = fill_pattern,
     .scope = ON_LETTERS | ON_WORDS,
     .rank = 1,
     .argument = PATTERN_UNIFORM,
     .extreme = 1},
    {.result = "all the same, and the last in the alphabet",
     .apply = fill_pattern,
     .scope = ON_LETTERS,
     .rank = 1,
     .argument = PATTERN_UNIFORM | INVERTED,
     .extreme = 1},
    {.result = "all the same but the last",
     .apply = fill_pattern,
     .scope = ON_LETTERS,
     .rank = 1,
     .argument = PATTERN_LAST},
    {.result = "all of the first kind",
     .apply = fill_kind,
     .scope = ON_KINDS,
     .rank = 2,
     .argument = 0},
    {.result = "all of the second kind",
     .apply = fill_kind,
     .scope = ON_KINDS,
     .rank = 2,
     .argument = 1},
    {.result = "all of the third kind",
     .apply = fill_kind,
     .scope = ON_KINDS,
     .rank = 3,
     .argument = 2},
    {.result = "all of the last kind",
     .apply = fill_kind,
     .scope = ON_KINDS,
     .rank = 4,
     .argument = INT64_MAX},
    {.result = "the first kind, and then the last",
     .apply = fill_pattern,
     .scope = ON_KINDS,
     .rank = 3,
     .argument = PATTERN_HALVES,
     .extreme = 1},
    {.result = "all the longest one", .apply = fill_longest_word, .scope = ON_WORDS, .rank = 1},
    {.result = "given a long common prefix", .apply = share_prefixes, .scope = ON_WORDS, .rank = 2},
    {.result = "with a Thue-Morse word and its opposite among them",
     .apply = add_colliding_words,
     .scope = ON_WORDS,
     .rank = 3},
    {.result = "two in turn",
     .apply = fill_pattern,
     .scope = SEQUENCE | ON_KINDS,
     .rank = 2,
     .argument = PATTERN_ALTERNATING},
    {.result = "in two equal blocks",
     .apply = fill_pattern,
     .scope = SEQUENCE,
     .rank = 3,
     .argument = PATTERN_HALVES},
    {.result = "in two equal blocks, the higher first",
     .apply = fill_pattern,
     .scope = SEQUENCE,
     .rank = 4,
     .argument = PATTERN_HALVES | INVERTED},
    {.result = "all the lowest but the last",
     .apply = fill_pattern,
     .scope = ON_NUMBERS,
     .rank = 3,
     .argument = PATTERN_LAST},
    {.result = "all the highest but the last",
     .apply = fill_pattern,
     .scope = SEQUENCE,
     .rank = 3,
     .argument = PATTERN_LAST | INVERTED},
    {.result = "all the same but the first",
     .apply = fill_pattern,
     .scope = SEQUENCE,
     .rank = 3,
     .argument = PATTERN_FIRST},
    {.result = "all the same but the middle one",
     .apply = fill_pattern,
     .scope = SEQUENCE,
     .rank = 3,
     .argument = PATTERN_MIDDLE},
    {.result = "the lowest or the highest, at random",
     .apply = fill_pattern,
     .scope = SEQUENCE,
     .rank = 3,
     .argument = PATTERN_RANDOM},
    {.result = "as the Thue-Morse sequence",
     .apply = fill_pattern,
     .scope = ON_LETTERS,
     .rank = 2,
     .argument = PATTERN_THUE_MORSE},
    {.result = "as the opposite of the Thue-Morse sequence",
     .apply = fill_pattern,
     .scope = ON_LETTERS,
     .rank = 4,
     .argument = PATTERN_THUE_MORSE | INVERTED},
    {.result = "as the Fibonacci word",
     .apply = fill_pattern,
     .scope = ON_LETTERS,
     .rank = 3,
     .argument = PATTERN_FIBONACCI},
    {.result = "in long runs of one value",
     .apply = fill_pattern,
     .scope = SEQUENCE,
     .rank = 4,
     .argument = PATTERN_BLOCKS},
    {.result = "each in turn",
     .apply = fill_cycle,
     .scope = ON_LETTERS | ON_WORDS | ON_KINDS,
     .rank = 3},
    {.result = "as a palindrome", .apply = make_palindrome, .scope = SEQUENCE, .rank = 4},
    {.result = "as a winding path",
     .apply = fill_pattern,
     .scope = ON_GRID,
     .rank = 1,
     .argument = PATTERN_SNAKE | INVERTED},
    {.result = "as a winding wall",
     .apply = fill_pattern,
     .scope = ON_GRID,
     .rank = 2,
     .argument = PATTERN_SNAKE},
    {.result = "as a path that winds up and down",
     .apply = fill_pattern,
     .scope = ON_GRID,
     .rank = 2,
     .argument = PATTERN_UPRIGHT_SNAKE | INVERTED},
    {.result = "as a wall that winds up and down",
     .apply = fill_pattern,
     .scope = ON_GRID,
     .rank = 2,
     .argument = PATTERN_UPRIGHT_SNAKE},
    {.result = "as a checkerboard",
     .apply = fill_pattern,
     .scope = ON_GRID,
     .rank = 2,
     .argument = PATTERN_CHECKERBOARD},
    {.result = "rising along a winding path",
     .apply = sort_along_snake,
     .scope = ON_GRID,
     .rank = 2},
    {.result = "mostly the lowest",
     .apply = fill_pattern,
     .scope = ON_GRID,
     .rank = 3,
     .argument = PATTERN_SPARSE},
    {.result = "mostly the highest",
     .apply = fill_pattern,
     .scope = ON_GRID,
     .rank = 3,
     .argument = PATTERN_SPARSE | INVERTED},
};

const Transforms pattern_transforms = {.items = transforms, .count = COUNT_OF(transforms)};
