#include "base/words.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

char *format(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const size_t size = (size_t)vsnprintf(NULL, 0, pattern, arguments) + 1;
  va_end(arguments);
  char *const text = allocate(size, 1);
  va_start(arguments, pattern);
  vsnprintf(text, size, pattern, arguments);
  va_end(arguments);
  return text;
}

char *copy_text(const char *text, size_t length) {
  return memcpy(allocate(length + 1, 1), text, length);
}

bool same_text(const char *first, const char *second) {
  return first == NULL || second == NULL ? first == second : strcmp(first, second) == 0;
}

bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix) {
  return strlen(text) >= strlen(suffix) && same_text(text + strlen(text) - strlen(suffix), suffix);
}

const char *trim(const char *text) {
  while (isspace((uint8_t)*text)) {
    text++;
  }
  size_t length = strlen(text);
  while (length > 0 && isspace((uint8_t)text[length - 1])) {
    length--;
  }
  return copy_text(text, length);
}

const char *replace_all(const char *text, const char *old, const char *new_text) {
  Writer writer;
  FILE *const stream = writer_open(&writer);
  for (const char *found; (found = strstr(text, old)) != NULL; text = found + strlen(old)) {
    fprintf(stream, "%.*s%s", (int)(found - text), text, new_text);
  }
  fputs(text, stream);
  return writer_close(&writer);
}

bool parse_unsigned(const char *text, uint64_t *value) {
  char *end;
  errno = 0;
  *value = strtoull(text, &end, 10);
  return isdigit((uint8_t)*text) && *end == '\0' && errno == 0;
}

Words words_of(const char *const *until_null) {
  Words words = {0};
  for (; *until_null != NULL; until_null++) {
    APPEND(words, *until_null);
  }
  return words;
}

bool words_contain(Words words, const char *word) {
  FOR_EACH(each, words) {
    if (same_text(*each, word)) {
      return true;
    }
  }
  return false;
}

const char *join(Words words, const char *separator) {
  Writer writer;
  FILE *const stream = writer_open(&writer);
  FOR_EACH(word, words) {
    fprintf(stream, "%s%s", word == words.items ? "" : separator, *word);
  }
  return writer_close(&writer);
}

Words split(const char *text, const char *separators) {
  Words words = {0};
  while (*(text += strspn(text, separators)) != '\0') {
    const size_t length = strcspn(text, separators);
    APPEND(words, copy_text(text, length));
    text += length;
  }
  return words;
}

Words split_blanks(const char *text) { return split(text, " \t\n\v\f\r"); }

const char *shell_quote(const char *word) {
  Writer writer;
  FILE *const stream = writer_open(&writer);
  bool plain = *word != '\0';
  for (const char *byte = word; *byte != '\0'; byte++) {
    plain = plain && (isalnum((uint8_t)*byte) || strchr("+,-./:=@_", *byte) != NULL);
    if (*byte == '\'') {
      fputs("'\\'", stream);
    }
    fputc(*byte, stream);
  }
  const char *const escaped = writer_close(&writer);
  return plain ? word : format("'%s'", escaped);
}

const char *shell_command(Words words) {
  Words quoted = {0};
  FOR_EACH(word, words) {
    APPEND(quoted, shell_quote(*word));
  }
  return join(quoted, " ");
}

FILE *writer_open(Writer *writer) {
  writer->stream = open_memstream(&writer->bytes, &writer->size);
  if (writer->stream == NULL) {
    fail(EXIT_TROUBLE, "out of memory");
  }
  return writer->stream;
}

const char *writer_close(Writer *writer) {
  if (fclose(writer->stream) != 0) {
    fail(EXIT_TROUBLE, "out of memory");
  }
  const char *const text = copy_text(writer->bytes, writer->size);
  free(writer->bytes);
  return text;
}
