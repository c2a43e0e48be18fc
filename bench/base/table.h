// A table of plain text, printed for a terminal or as Markdown.
#ifndef HEADROOM_TABLE_H
#define HEADROOM_TABLE_H

#include "base/words.h"

// The first row is the heading. A heading that starts with '>' aligns its column to the right, and
// one that starts with '<', or with neither, to the left.
typedef LIST_OF(Words) Table;

#define TABLE_ROW(table, ...) APPEND(table, WORDS(__VA_ARGS__))

// Verdicts are coloured on a terminal, unless NO_COLOR is set.
void table_print(const Table *table, FILE *stream);
void table_markdown(const Table *table, FILE *stream);

// For a terminal: each after "Note: "; and the first lines of a text, set in.
void print_notes(Words notes);
void print_indented(const char *text, size_t most_lines);

// `text` as Markdown that renders to just that text, on one line.
const char *markdown_escape(const char *text);

#endif
