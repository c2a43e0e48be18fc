// Running a script however it was saved.
#include <string.h>

#include "problem/submission.h"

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

static Words interpreter_of(const char *path, const char *text) {
  if (starts_with(text, "#!")) {
    return interpreter_on_first_line(text);
  }
  if (ends_with(path, ".py") || ends_with(path, ".sh")) {
    return WORDS("/usr/bin/env", ends_with(path, ".py") ? "python3" : "sh");
  }
  fail(EXIT_TROUBLE,
       "cannot tell how to run %s: expected C (.c), C++ (.cpp, .cc, .cxx, .C), a Linux "
       "executable, or a script whose first line starts with #!",
       path);
}

// A shell would take each CR as part of a word.
static const char *copy_with_plain_line_ends(const char *path, const char *text) {
  const char *const copy = scratch_path(basename(path));
  write_file(copy, replace_all(text, "\r\n", "\n"));
  return copy;
}

Words script_command(const char *path, const char *text) {
  const char *const plain = without_byte_order_mark(text);
  return WORDS_AND(interpreter_of(path, plain), plain != text || strstr(text, "\r\n") != NULL
                                                    ? copy_with_plain_line_ends(path, plain)
                                                    : absolute_path(path));
}
