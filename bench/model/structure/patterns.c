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

static void mirror(const EditTarget *target) {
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
  column->symbols =
      MAP(Words, word, column->symbols, letter != '\0' ? with_prefix_of(word, letter) : word);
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
    {"as low as allowed", fill_pattern, ON_NUMBERS | ON_SCALAR, 1, .argument = PATTERN_UNIFORM},
    {"as high as allowed", fill_pattern, ON_NUMBERS | ON_SCALAR, 1,
     .argument = PATTERN_UNIFORM | INVERTED},
    {"all the same", fill_pattern, ON_LETTERS | ON_WORDS, 1, .argument = PATTERN_UNIFORM},
    {"all the same, and the last in the alphabet", fill_pattern, ON_LETTERS, 1,
     .argument = PATTERN_UNIFORM | INVERTED},
    {"all the same but the last", fill_pattern, ON_LETTERS, 1, .argument = PATTERN_LAST},
    {"all of the first kind", fill_kind, ON_KINDS, 2, .argument = 0},
    {"all of the second kind", fill_kind, ON_KINDS, 2, .argument = 1},
    {"all of the third kind", fill_kind, ON_KINDS, 3, .argument = 2},
    {"all of the last kind", fill_kind, ON_KINDS, 4, .argument = INT64_MAX},
    {"all the longest one", fill_longest_word, ON_WORDS, .rank = 1},
    {"given a long common prefix", share_prefixes, ON_WORDS, .rank = 2},
    {"with a Thue-Morse word and its opposite among them", add_colliding_words, ON_WORDS,
     .rank = 3},
    {"two in turn", fill_pattern, SEQUENCE | ON_KINDS, 2, .argument = PATTERN_ALTERNATING},
    {"in two equal blocks", fill_pattern, SEQUENCE, 3, .argument = PATTERN_HALVES},
    {"in two equal blocks, the higher first", fill_pattern, SEQUENCE, 4,
     .argument = PATTERN_HALVES | INVERTED},
    {"all the lowest but the last", fill_pattern, ON_NUMBERS, 3, .argument = PATTERN_LAST},
    {"all the highest but the last", fill_pattern, SEQUENCE, 3,
     .argument = PATTERN_LAST | INVERTED},
    {"all the same but the first", fill_pattern, SEQUENCE, 3, .argument = PATTERN_FIRST},
    {"all the same but the middle one", fill_pattern, SEQUENCE, 3, .argument = PATTERN_MIDDLE},
    {"the lowest or the highest, at random", fill_pattern, SEQUENCE, 3, .argument = PATTERN_RANDOM},
    {"as the Thue-Morse sequence", fill_pattern, ON_LETTERS, 2, .argument = PATTERN_THUE_MORSE},
    {"as the opposite of the Thue-Morse sequence", fill_pattern, ON_LETTERS, 4,
     .argument = PATTERN_THUE_MORSE | INVERTED},
    {"as the Fibonacci word", fill_pattern, ON_LETTERS, 3, .argument = PATTERN_FIBONACCI},
    {"in long runs of one value", fill_pattern, SEQUENCE, 4, .argument = PATTERN_BLOCKS},
    {"each in turn", fill_cycle, ON_LETTERS | ON_WORDS | ON_KINDS, .rank = 3},
    {"as a palindrome", mirror, SEQUENCE, .rank = 4},
    {"as a winding path", fill_pattern, ON_GRID, 1, .argument = PATTERN_SNAKE | INVERTED},
    {"as a winding wall", fill_pattern, ON_GRID, 2, .argument = PATTERN_SNAKE},
    {"as a path that winds up and down", fill_pattern, ON_GRID, 2,
     .argument = PATTERN_UPRIGHT_SNAKE | INVERTED},
    {"as a wall that winds up and down", fill_pattern, ON_GRID, 2,
     .argument = PATTERN_UPRIGHT_SNAKE},
    {"as a checkerboard", fill_pattern, ON_GRID, 2, .argument = PATTERN_CHECKERBOARD},
    {"rising along a winding path", sort_along_snake, ON_GRID, .rank = 2},
    {"mostly the lowest", fill_pattern, ON_GRID, 3, .argument = PATTERN_SPARSE},
    {"mostly the highest", fill_pattern, ON_GRID, 3, .argument = PATTERN_SPARSE | INVERTED},
};

const Transforms pattern_transforms = {.items = transforms, .count = COUNT_OF(transforms)};
