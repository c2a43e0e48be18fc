#include "base/table.h"

#include <string.h>
#include <unistd.h>

const char *markdown_escape(const char *text) {
  FILE *const stream = text_begin();
  for (const char *byte = printable(text); *byte != '\0'; byte++) {
    if (*byte == '<' || *byte == '&') {
      fputs(*byte == '<' ? "&lt;" : "&amp;", stream);
    } else {
      fprintf(stream, "%s%c", strchr("\\`*_[]>|~#$", *byte) != NULL ? "\\" : "", *byte);
    }
  }
  return text_end(stream);
}

static bool aligns_right(const Table *table, size_t column) {
  return table->items[0].items[column][0] == '>';
}

static const char *cell_text(const Table *table, size_t row, size_t column) {
  if (column >= table->items[row].count) {
    return "";
  }
  const char *const cell = table->items[row].items[column];
  return row == 0 && (*cell == '>' || *cell == '<') ? cell + 1 : cell;
}

static const char *coloured(const char *cell) {
  const char *const word = copy_text(cell, strcspn(cell, " "));
  const char *colour =
      words_contain(WORDS("WA", "TLE", "MLE", "RE", "CE", "FAIL"), word) ? "31" : NULL;
  colour = same_text(word, "AC") ? "32" : same_text(word, "BORDERLINE") ? "33" : colour;
  return colour != NULL ? format("\033[%sm%s\033[0m%s", colour, word, cell + strlen(word)) : cell;
}

void table_print(const Table *table, FILE *stream) {
  const char *const no_color = getenv("NO_COLOR");
  const bool colour = isatty(fileno(stream)) && (no_color == NULL || *no_color == '\0');
  const size_t columns = table->count > 0 ? table->items[0].count : 0;
  size_t *const widths = allocate(columns, sizeof *widths);
  for (size_t i = 0; i < table->count * columns; i++) {
    const size_t width = count_characters(cell_text(table, i / columns, i % columns));
    widths[i % columns] = width > widths[i % columns] ? width : widths[i % columns];
  }
  for (size_t row = 0; row < table->count; row++) {
    size_t owed = 0; // spaces are printed only when text follows them
    for (size_t column = 0; column < columns; column++) {
      const char *const cell = printable(cell_text(table, row, column));
      const size_t padding = widths[column] - count_characters(cell);
      const size_t before = aligns_right(table, column) ? padding : 0;
      owed += before;
      if (*cell != '\0') {
        fprintf(stream, "%*s%s", (int)owed, "", colour ? coloured(cell) : cell);
        owed = 0;
      }
      owed += padding - before + 2;
    }
    fputc('\n', stream);
  }
}

void print_notes(Words notes) {
  FOR_EVERY(note, notes) {
    printf("Note: %s\n", printable(note));
  }
}

void print_indented(const char *text, size_t most_lines) {
  const Words lines = split(text, "\n");
  for (size_t i = 0; i < lines.count && i < most_lines; i++) {
    printf("  %s\n", printable(lines.items[i]));
  }
  if (lines.count > most_lines) {
    printf("  (%zu more lines)\n", lines.count - most_lines);
  }
}

void table_markdown(const Table *table, FILE *stream) {
  const size_t columns = table->items[0].count;
  for (size_t row = 0; row < table->count; row++) {
    for (size_t column = 0; column < columns; column++) {
      fprintf(stream, "| %s ", markdown_escape(cell_text(table, row, column)));
    }
    fputs("|\n", stream);
    for (size_t column = 0; row == 0 && column < columns; column++) {
      fprintf(stream, "| ---%s %s", aligns_right(table, column) ? ":" : "",
              column + 1 == columns ? "|\n" : "");
    }
  }
}
