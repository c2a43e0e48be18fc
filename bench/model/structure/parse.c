// Divides a text into sections, and finds the count that sizes each.
#include <string.h>

#include "model/structure/columns.h"

enum {
  MOST_SCALARS = 6, // on one line; more are a list
  LEAST_ROWS = 4,   // fewer lines are sections of their own, unless a count explains them
  MOST_KINDS = 8,
  MOST_KINDS_OF_ONE_WIDTH = 4,
  LEAST_DIGIT_TEXT = 5,
  MOST_SECTIONS = 24,
};

typedef LIST_OF(Words) InputLines;

typedef struct Parser {
  Structure input;
  InputLines rest;
} Parser;

static InputLines lines_of(const char *text) {
  const size_t size = strlen(text);
  char *const copy = copy_text(text, size);
  size_t blanks = 0;
  for (size_t i = 0; i < size; i++) {
    blanks += strchr(" \t\r\n", text[i]) != NULL;
  }
  const char **tokens = (const char **)allocate(blanks + 1, sizeof(char *));
  InputLines lines = {0};
  for (char *rest = copy; rest != NULL && *rest != '\0';) {
    char *line = strsep(&rest, "\n");
    Words words = {.items = tokens, .count = 0};
    for (const char *word; (word = strtok_r(line, " \t\r", &line)) != NULL; words.count++) {
      *tokens++ = word;
    }
    APPEND(lines, words);
  }
  return lines;
}

// The stated count that is `size`, or one off it, less `other`. One that sizes nothing yet comes
// first.
static Size stated_size(const Structure *input, size_t size, int32_t other) {
  static const int32_t offsets[] = {0, -1, 1};
  for (size_t i = 0; i < 2 * COUNT_OF(offsets); i++) {
    for (int32_t index = 0; index < (int32_t)input->counts.count; index++) {
      const Count *const count = &input->counts.items[index];
      if (count->stated && index != other && count->sizes == (i % 2 == 1) &&
          count->value + offsets[i / 2] == (int64_t)size) {
        return (Size){index, offsets[i / 2]};
      }
    }
  }
  return (Size){NO_COUNT, 0};
}

static bool is_stated(const Structure *input, size_t size) {
  return stated_size(input, size, NO_COUNT).count != NO_COUNT;
}

static Size use_size(Structure *input, size_t size) {
  const Size found = stated_size(input, size, NO_COUNT);
  if (found.count == NO_COUNT || input->counts.count == 0) {
    APPEND(input->counts, (Count){.value = (int64_t)size, .sizes = true});
    return (Size){(int32_t)input->counts.count - 1, 0};
  }
  input->counts.items[found.count].sizes = true;
  return found;
}

// Such as a word, or 0110. Other digits are a number, unless a count gives their length.
static bool is_text(const Structure *input, const char *token) {
  int64_t value;
  uint32_t decimals;
  const size_t length = strlen(token);
  if (!parse_number(token, &value, &decimals)) {
    return true;
  }
  if (length < LEAST_DIGIT_TEXT || decimals > 0 || value <= 0) {
    return false;
  }
  return ANY(count, input->counts, count.stated && !count.sizes && count.value == (int64_t)length);
}

static Column scalar_of(Structure *input, const char *token) {
  const bool text = is_text(input, token);
  Column column = text ? column_of_letters(WORDS(token), false) : column_of_tokens(WORDS(token));
  if (text) {
    column.width = use_size(input, strlen(token));
  } else if (column.decimals == 0 && column.low > 0) {
    column.states = (int32_t)input->counts.count;
    APPEND(input->counts, (Count){.value = column.low, .stated = true});
  }
  return column;
}

static bool is_number(const char *token, size_t number) {
  uint64_t value;
  return parse_unsigned(token, &value) && value == number;
}

// A header, a text or a list. A list may begin with its own length.
static InputSection parse_line(Structure *input, Words line) {
  InputSection section = {.rows = {NO_COUNT, 1}};
  const bool counts_itself = line.count > LEAST_ROWS && is_number(line.items[0], line.count - 1);
  const Size size = stated_size(input, line.count, NO_COUNT);
  const bool is_list =
      line.count > MOST_SCALARS ||
      (line.count > 1 && size.count != NO_COUNT && (size.offset == 0 || line.count >= LEAST_ROWS));
  size_t scalars = is_list ? 0 : line.count;
  if (counts_itself && size.count == NO_COUNT) {
    scalars = 1;
  }
  for (size_t i = 0; i < scalars; i++) {
    APPEND(section.columns, scalar_of(input, line.items[i]));
  }
  if (scalars < line.count) {
    Column list =
        column_of_tokens((Words){.items = line.items + scalars, .count = line.count - scalars});
    list.width = use_size(input, list.values.count);
    APPEND(section.columns, list);
  }
  return section;
}

// How many of the first lines have as many tokens as the first.
static size_t lines_alike(InputLines lines) {
  size_t count = 0;
  while (count < lines.count && lines.items[count].count == lines.items[0].count) {
    count++;
  }
  return count;
}

static const Words *row_starting(InputLines rows, const char *token) {
  FOR_EACH(row, rows) {
    if (same_text(row->items[0], token)) {
      return row;
    }
  }
  return NULL;
}

// A row of each kind, where the first token takes few values and decides the number of the others.
static InputLines kinds_of(InputLines rows) {
  InputLines kinds = {0};
  FOR_EVERY(row, rows) {
    if (row.count == 0 || row.count > MOST_SCALARS + 1) {
      return (InputLines){0};
    }
    const Words *const known = row_starting(kinds, row.items[0]);
    if (known != NULL ? known->count != row.count : kinds.count == MOST_KINDS) {
      return (InputLines){0};
    }
    if (known == NULL) {
      APPEND(kinds, row);
    }
  }
  const bool is_table = lines_alike(rows) == rows.count &&
                        (rows.items[0].count == 1 || kinds.count == 1 ||
                         kinds.count > MOST_KINDS_OF_ONE_WIDTH || rows.count < 4 * kinds.count);
  return is_table ? (InputLines){0} : kinds;
}

// How well some lines make one section, from worst to best.
typedef enum Fit {
  FIT_NONE,
  FIT_SOME_ALIKE, // more lines that are alike follow them
  FIT_KINDS,
  FIT_REST,
  FIT_BOTH_COUNTED, // another count explains those that follow
  FIT_ALL_ALIKE,
} Fit;

static Fit fit_of(const Parser *parser, size_t rows, int32_t count) {
  const size_t alike = lines_alike(parser->rest);
  const bool is_wide = parser->rest.items[0].count > MOST_SCALARS;
  if (rows < (is_wide ? LEAST_ROWS : 2) || rows > parser->rest.count) {
    return FIT_NONE;
  }
  if (rows == alike) {
    return FIT_ALL_ALIKE;
  }
  if (rows < alike) {
    const bool is_rest_counted = stated_size(&parser->input, alike - rows, count).count != NO_COUNT;
    return is_rest_counted ? FIT_BOTH_COUNTED : FIT_SOME_ALIKE;
  }
  if (rows < LEAST_ROWS) {
    return FIT_NONE;
  }
  if (rows == parser->rest.count) {
    return FIT_REST;
  }
  return kinds_of((InputLines){.items = parser->rest.items, .count = rows}).count > 0 ? FIT_KINDS
                                                                                      : FIT_NONE;
}

// Whether the first line is a list, a text or a header, though the lines after it may look the
// same.
static bool stands_alone(const Parser *parser) {
  const Words line = parser->rest.items[0];
  const size_t alike = lines_alike(parser->rest);
  const Size whole = stated_size(&parser->input, alike, NO_COUNT);
  if (line.count > MOST_SCALARS) {
    return alike < LEAST_ROWS && is_stated(&parser->input, line.count);
  }
  const bool explained = whole.count != NO_COUNT && whole.offset <= 0 && alike > 1;
  return parser->input.sections.count == 0 || line.count == 0 ||
         (!explained && alike == 1 && line.count == 1 && strlen(line.items[0]) > MOST_SCALARS &&
          is_stated(&parser->input, strlen(line.items[0]))) ||
         (!explained && ANY(token, line, is_number(token, parser->rest.count - 1)));
}

static size_t rows_of_next_section(const Parser *parser) {
  if (stands_alone(parser)) {
    return 1;
  }
  const size_t alike = lines_alike(parser->rest);
  size_t rows = alike >= LEAST_ROWS ? alike : 1;
  Fit best = FIT_NONE;
  for (int32_t i = 0; i < 2 * (int32_t)parser->input.counts.count; i++) {
    const Count *const count = &parser->input.counts.items[i / 2];
    const size_t tried = (size_t)(count->value - i % 2);
    const Fit fit = count->stated ? fit_of(parser, tried, i / 2) : FIT_NONE;
    if (fit > best) {
      rows = tried;
      best = fit;
    }
  }
  return rows;
}

static void add_columns(InputSection *section, InputLines rows, size_t first, int32_t kind) {
  for (size_t place = first; place < rows.items[0].count; place++) {
    Column column = column_of_tokens(MAP(Words, row, rows, row.items[place]));
    column.kind = kind;
    APPEND(section->columns, column);
  }
}

// The columns of each kind repeat their values, so that a row can take any kind.
static void add_kinds(InputSection *section, InputLines rows) {
  // A space at its end keeps a kind from being read as a number.
  Column kinds = column_of_tokens(MAP(Words, row, rows, format("%s ", row.items[0])));
  kinds.symbols = MAP(Words, symbol, kinds.symbols, copy_text(symbol, strlen(symbol) - 1));
  kinds.role = ROLE_KINDS;
  APPEND(section->columns, kinds);
  for (size_t kind = 0; kind < kinds.symbols.count; kind++) {
    const char *const symbol = kinds.symbols.items[kind];
    const InputLines own = FILTER(InputLines, row, rows, same_text(row.items[0], symbol));
    InputLines filled = {0};
    for (size_t i = 0; i < rows.count && own.count > 0; i++) {
      APPEND(filled,
             kinds.values.items[i] == (int64_t)kind ? rows.items[i] : own.items[i % own.count]);
    }
    if (filled.count > 0) {
      add_columns(section, filled, 1, (int32_t)kind);
    }
  }
}

// A grid, a matrix, queries or a table. Rows that are none of those are kept whole, as words.
static InputSection parse_rows(Structure *input, InputLines rows) {
  InputSection section = {.rows = use_size(input, rows.count)};
  const Words first = rows.items[0];
  const bool uniform = lines_alike(rows) == rows.count && first.count > 0;
  const size_t length = uniform ? strlen(first.items[0]) : 0;
  const bool is_grid = length > 1 &&
                       !ANY(row, rows, row.count != 1 || strlen(row.items[0]) != length) &&
                       ANY(row, rows, is_text(input, row.items[0]));
  if (is_grid || (uniform && first.count > MOST_SCALARS)) {
    Words cells = {0};
    FOR_EVERY(row, rows) {
      APPEND_ALL(cells, row);
    }
    Column column = is_grid ? column_of_letters(cells, true) : column_of_tokens(cells);
    column.width = use_size(input, is_grid ? length : first.count);
    APPEND(section.columns, column);
  } else if (kinds_of(rows).count > 0) {
    add_kinds(&section, rows);
  } else if (uniform) {
    add_columns(&section, rows, 0, ANY_KIND);
  } else {
    APPEND(section.columns, column_of_tokens(MAP(Words, row, rows, join(row, " "))));
  }
  return section;
}

Structure parse_input(const char *text, size_t most_sections) {
  Parser parser = {.rest = lines_of(text)};
  Structure *const input = &parser.input;
  while (parser.rest.count > 0 && (most_sections == 0 || input->sections.count < most_sections)) {
    const size_t rows =
        input->sections.count == MOST_SECTIONS ? parser.rest.count : rows_of_next_section(&parser);
    const InputSection section =
        rows > 1 ? parse_rows(input, (InputLines){.items = parser.rest.items, .count = rows})
                 : parse_line(input, parser.rest.items[0]);
    APPEND(input->sections, section);
    parser.rest =
        (InputLines){.items = parser.rest.items + rows, .count = parser.rest.count - rows};
  }
  find_traits(input);
  return *input;
}

int64_t leading_number(const Structure *input) {
  const InputSection *const first = input->sections.items;
  const bool alone = input->sections.count > 1 && first->columns.count == 1 &&
                     first->columns.items->values.count == 1 &&
                     first->columns.items->notation == NOTATION_NUMBERS;
  return alone ? first->columns.items->values.items[0] : 0;
}
