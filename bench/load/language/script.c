// Running a script however it was saved.
#include <string.h>

#include "load/language/recipe.h"

// As the kernel reads the line: a program, and the rest as one argument.
static Words interpreter_on_first_line(const char *text) {
  const char *const line = trim(copy_text(text + 2, strcspn(text + 2, "\n")));
  const size_t length = strcspn(line, " \t");
  Words words = WORDS(copy_text(line, length));
  if (line[length] != '\0') {
    APPEND(words, trim(line + length));
  }
  return words;
}

// A shell would take each CR as part of a word.
static const char *copy_with_plain_line_ends(const char *path, const char *text) {
  const char *const copy = scratch_path(basename_of(path));
  write_file(copy, replace_all(text, "\r\n", "\n"));
  return copy;
}

Words script_command(const char *path, const char *text) {
  const char *const plain = without_byte_order_mark(text);
  const bool has_first_line = starts_with(plain, "#!");
  if (!has_first_line && !ends_with(path, ".sh")) {
    return (Words){0};
  }
  const Words interpreter = has_first_line ? interpreter_on_first_line(plain) : WORDS("/bin/sh");
  return WORDS_AND(interpreter, plain != text || strstr(text, "\r\n") != NULL
                                    ? copy_with_plain_line_ends(path, plain)
                                    : absolute_path(path));
}
