#include "base/words.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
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

const char *text_kept_in(Arena *arena, const char *text) {
  const size_t size = text != NULL ? strlen(text) + 1 : 0;
  return size > 0 ? memcpy(allocate_in(arena, size, 1), text, size) : NULL;
}

Words words_kept_in(Arena *arena, Words words) {
  const char **const items = allocate_in(arena, words.count, sizeof *items);
  for (size_t i = 0; i < words.count; i++) {
    items[i] = text_kept_in(arena, words.items[i]);
  }
  return (Words){.items = items, .count = words.count};
}

// Most texts differ in their first byte, which saves the call.
bool same_text(const char *first, const char *second) {
  return first == NULL || second == NULL ? first == second
                                         : *first == *second && strcmp(first, second) == 0;
}

bool starts_with(const char *text, const char *prefix) {
  return *prefix == '\0' || (*text == *prefix && strncmp(text, prefix, strlen(prefix)) == 0);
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

const char *without_byte_order_mark(const char *text) {
  return starts_with(text, "\xEF\xBB\xBF") ? text + 3 : text;
}

const char *replace_all(const char *text, const char *old, const char *new_text) {
  FILE *const stream = text_begin();
  for (const char *found; (found = strstr(text, old)) != NULL; text = found + strlen(old)) {
    fprintf(stream, "%.*s%s", (int)(found - text), text, new_text);
  }
  fputs(text, stream);
  return text_end(stream);
}

static bool is_in_number(char byte) {
  return isdigit((uint8_t)byte) || (byte != '\0' && strchr(".,+-eE", byte) != NULL);
}

static bool may_cut_at(const char *place) {
  return ((uint8_t)*place & 0xC0) != 0x80 && !(is_in_number(place[-1]) && is_in_number(*place));
}

const char *shorten(const char *text, size_t most) {
  if (strlen(text) <= most) {
    return text;
  }
  size_t length = most;
  while (length > 0 && !may_cut_at(text + length)) {
    length--;
  }
  return length > 0 ? format("%s ...", trim(copy_text(text, length)))
                    : format("%.*s(more digits)", (int)most, text);
}

const char *shorten_to_end(const char *text, size_t most) {
  if (strlen(text) <= most) {
    return text;
  }
  const char *const cut = text + strlen(text) - most;
  const char *start = cut;
  while (*start != '\0' && !may_cut_at(start)) {
    start++;
  }
  return *start != '\0' ? format("... %s", trim(start)) : format("(more digits)%s", cut);
}

size_t count_characters(const char *utf8) {
  size_t count = 0;
  for (; *utf8 != '\0'; utf8++) {
    count += ((uint8_t)*utf8 & 0xC0) != 0x80;
  }
  return count;
}

const char *printable(const char *text) {
  char *const copy = format("%s", text);
  for (char *byte = copy; *byte != '\0'; byte++) {
    *byte = (char)(iscntrl((uint8_t)*byte) ? ' ' : *byte);
  }
  return copy;
}

uint64_t digest_bytes(uint64_t digest, const char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) {
    digest = digest_number(digest, (uint8_t)bytes[i]);
  }
  return digest;
}

uint64_t digest_text(uint64_t digest, const char *text) {
  return digest_bytes(digest, text, strlen(text));
}

bool parse_unsigned(const char *text, uint64_t *value) {
  char *end;
  errno = 0;
  *value = strtoull(text, &end, 10);
  return isdigit((uint8_t)*text) && *end == '\0' && errno == 0;
}

Words words_of(const char *const *array, size_t count) {
  Words words = {0};
  for (size_t i = 0; i < count; i++) {
    if (array[i] == NULL) {
      fail(EXIT_TROUBLE, "internal error: the word after '%s' is missing", join(words, " "));
    }
    APPEND(words, array[i]);
  }
  return words;
}

Words words_joined(Words first, Words second) {
  Words both = MAP(Words, word, first, word);
  APPEND_ALL(both, second);
  return both;
}

static const char *const *name_at(Named things, size_t index) {
  return (const void *)((const char *)things.items + index * things.size);
}

void *find_named(Named things, const char *name) {
  for (size_t i = 0; i < things.count; i++) {
    if (same_text(*name_at(things, i), name)) {
      return (void *)name_at(things, i);
    }
  }
  return NULL;
}

Words names_of(Named things) {
  Words names = {0};
  for (size_t i = 0; i < things.count; i++) {
    APPEND(names, *name_at(things, i));
  }
  return names;
}

bool words_contain(Words words, const char *word) { return find_named(NAMED(words), word) != NULL; }

void words_add_once(Words *words, const char *word) {
  if (!words_contain(*words, word)) {
    APPEND(*words, word);
  }
}

static int compare_words(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void words_sort(Words words) { SORT(words, compare_words); }

const char *join(Words words, const char *separator) {
  FILE *const stream = text_begin();
  FOR_EACH(word, words) {
    fprintf(stream, "%s%s", word == words.items ? "" : separator, *word);
  }
  return text_end(stream);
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

Words split_lines(const char *text) {
  Words lines = {0};
  while (*text != '\0') {
    const size_t length = strcspn(text, "\r\n");
    APPEND(lines, copy_text(text, length));
    text += length + (starts_with(text + length, "\r\n") ? 2 : text[length] != '\0');
  }
  return lines;
}

const char *shell_quote(const char *word) {
  bool plain = *word != '\0';
  for (const char *byte = word; *byte != '\0'; byte++) {
    plain = plain && (isalnum((uint8_t)*byte) || strchr("+,-./:=@_", *byte) != NULL);
  }
  return plain ? word : format("'%s'", replace_all(word, "'", "'\\''"));
}

const char *shell_command(Words words) {
  const Words quoted = MAP(Words, word, words, shell_quote(word));
  return join(quoted, " ");
}

static _Thread_local struct Text {
  char *bytes;
  size_t size;
  struct Text *outer;
} * innermost;

FILE *text_begin(void) {
  innermost = NEW(struct Text, {.outer = innermost});
  return require_memory(open_memstream(&innermost->bytes, &innermost->size));
}

const char *text_end(FILE *stream) {
  require_memory(fclose(stream) == 0 ? innermost->bytes : NULL);
  const char *const text = copy_text(innermost->bytes, innermost->size);
  free(innermost->bytes);
  innermost = innermost->outer;
  return text;
}

void add_list(Words *sentences, const char *title, Words names) {
  if (names.count > 0) {
    APPEND(*sentences, format("%s: %s.", title, join(names, ", ")));
  }
}
