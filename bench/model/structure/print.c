#include <string.h>

#include "model/structure/columns.h"

// Faster than fprintf, which would take longer than most solutions.
static void print_number(int64_t value, uint32_t decimals, FILE *stream) {
  char text[48];
  char *start = text + sizeof text;
  uint64_t rest = (uint64_t)(value < 0 ? -value : value);
  for (uint32_t place = 0; rest > 0 || place <= decimals; place++, rest /= 10) {
    if (place == decimals && decimals > 0) {
      *--start = '.';
    }
    *--start = (char)('0' + rest % 10);
  }
  if (value < 0) {
    *--start = '-';
  }
  while (start < text + sizeof text) {
    putc_unlocked(*start++, stream);
  }
}

// The first goes in the first cell and the second in the last, as far apart as they can be.
static char mark_at(const Column *column, size_t place) {
  const size_t from_end = column->values.count - 1 - place;
  const size_t mark = place <= from_end ? 2 * place : 2 * from_end + 1;
  return (char)(column->marks != NULL && mark < strlen(column->marks) ? column->marks[mark] : 0);
}

static void print_value(const Structure *input, const Column *column, size_t place, FILE *stream) {
  const int64_t value = column->states != NO_COUNT ? input->counts.items[column->states].value
                                                   : column->values.items[place];
  if (column->notation == NOTATION_NUMBERS) {
    print_number(value, column->decimals, stream);
  } else if (mark_at(column, place) != '\0') {
    putc_unlocked(mark_at(column, place), stream);
  } else {
    fputs_unlocked(column->symbols.items[value], stream);
  }
}

static void print_section(const Structure *input, const InputSection *section, FILE *stream) {
  for (size_t row = 0; row < size_in(input, section->rows); row++) {
    FOR_EACH(column, section->columns) {
      const bool shown =
          column->kind == ANY_KIND || column->kind == section->columns.items->values.items[row];
      const size_t width = shown ? size_in(input, column->width) : 0;
      for (size_t i = 0; i < width; i++) {
        if (i > 0 ? column->notation != NOTATION_LETTERS : column > section->columns.items) {
          putc_unlocked(' ', stream);
        }
        print_value(input, column, row * width + i, stream);
      }
    }
    putc_unlocked('\n', stream);
  }
}

// In large pieces, as a copied file is: Linux reads a file more slowly if it came in small ones.
void write_structure(const Structure *input, const char *path) {
  static char buffer[1 << 20];
  FILE *const stream = create_file(path);
  setvbuf(stream, buffer, _IOFBF, sizeof buffer);
  const bool repeats = input->copies > 1;
  if (repeats) {
    print_number(input->copies, 0, stream);
    putc_unlocked('\n', stream);
  }
  for (uint32_t copy = 0; copy < LARGER(input->copies, 1); copy++) {
    const Structure *const own = copy > 0 && input->padding != NULL ? input->padding : input;
    for (size_t i = repeats; i < own->sections.count; i++) {
      print_section(own, &own->sections.items[i], stream);
    }
  }
  finish_file(stream, path);
}
