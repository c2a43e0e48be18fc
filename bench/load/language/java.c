// What a Java source calls its classes.
#include <ctype.h>
#include <string.h>

#include "load/language/recipe.h"

// Past a comment or a literal that starts here, or one byte on.
static const char *next_code(const char *text) {
  const char *const closers[][2] = {{"//", "\n"}, {"/*", "*/"}, {"\"\"\"", "\"\"\""}};
  for (size_t i = 0; i < COUNT_OF(closers); i++) {
    if (starts_with(text, closers[i][0])) {
      const char *const end = strstr(text + strlen(closers[i][0]), closers[i][1]);
      return end != NULL ? end + strlen(closers[i][1]) : text + strlen(text);
    }
  }
  const char quote = *text++;
  if (quote != '"' && quote != '\'') {
    return text;
  }
  while (*text != '\0' && *text != quote) {
    text += *text == '\\' && text[1] != '\0' ? 2 : 1;
  }
  return text + (*text != '\0');
}

static bool is_in_name(char byte) {
  return isalnum((uint8_t)byte) || (byte != '\0' && strchr("_$.", byte) != NULL) ||
         (uint8_t)byte >= 0x80;
}

// The higher, the more surely the program starts in this class, which has a main.
static uint32_t claim_of(const char *name, bool is_wanted, const char *public_class) {
  if (is_wanted) {
    return 4;
  }
  if (same_text(name, public_class)) {
    return 3;
  }
  return same_text(name, "Main") ? 2 : 1;
}

JavaNames java_names(const char *text, const char *wanted) {
  JavaNames names = {0};
  uint32_t highest = 0;
  const char *package = "";
  const char *current = NULL; // the outer class
  const char *before = "";
  bool is_public = false;
  for (int64_t depth = 0; *text != '\0';) {
    const char *end = text;
    while (is_in_name(*end)) {
      end++;
    }
    if (end == text) {
      depth += (*text == '{') - (*text == '}');
      is_public = is_public && *text != '{';
      text = next_code(text);
      continue;
    }
    const char *const word = copy_text(text, (size_t)(end - text));
    if (depth == 0 && words_contain(WORDS("class", "enum", "interface", "record"), before)) {
      current = word;
      names.public_class = is_public ? word : names.public_class;
    }
    package = depth == 0 && same_text(before, "package") ? format("%s.", word) : package;
    is_public = is_public || (depth == 0 && same_text(word, "public"));
    if (depth == 1 && current != NULL && same_text(before, "void") && same_text(word, "main")) {
      const char *const whole = format("%s%s", package, current);
      const bool is_wanted = same_text(current, wanted) || same_text(whole, wanted);
      const uint32_t claim = claim_of(current, is_wanted, names.public_class);
      if (claim > highest) {
        names.main_class = whole;
        highest = claim;
      }
    }
    before = word;
    text = end;
  }
  return names;
}
