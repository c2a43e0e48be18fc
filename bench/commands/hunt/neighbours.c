// Where there are only a few tiny inputs, edits of their structure miss some. So every text that
// differs from a valid one by a character is tried too.
#include <ctype.h>

#include "commands/hunt/parts.h"

void remember_tiny_input(TinyInputs *tiny, const char *path) {
  if (file_size(path) > TINY_BYTES || tiny->count == MOST_TINY_INPUTS) {
    tiny->overflowed = true;
    return;
  }
  const char *const text = read_file(path);
  for (size_t i = 0; i < tiny->count; i++) {
    if (same_text(tiny->texts[i], text)) {
      return;
    }
  }
  snprintf(tiny->texts[tiny->count++], sizeof tiny->texts[0], "%s", text);
}

static const char *characters_like(char character) {
  if (isdigit((uint8_t)character)) {
    return "0123456789-";
  }
  if (islower((uint8_t)character)) {
    return "abcdefghijklmnopqrstuvwxyz";
  }
  return isupper((uint8_t)character) ? "ABCDEFGHIJKLMNOPQRSTUVWXYZ" : ".#*()";
}

// Itself, and with one character taken out, replaced, or put beside another. The blanks stay.
Words neighbours_of(const char *text) {
  Words texts = WORDS(text);
  for (const char *at = text; *at != '\0'; at++) {
    if (isspace((uint8_t)*at)) {
      continue;
    }
    const char *const before = copy_text(text, (size_t)(at - text));
    APPEND(texts, format("%s%s", before, at + 1));
    for (const char *other = characters_like(*at); *other != '\0'; other++) {
      APPEND(texts, format("%s%c%s", before, *other, at + 1));
      APPEND(texts, format("%s%c%s", before, *other, at));
      APPEND(texts, format("%s%c%c%s", before, *at, *other, at + 1));
    }
  }
  return texts;
}
