#include "load/verifier/attributes.h"

#include <ctype.h>
#include <string.h>

#define COMPETITIVE_VERIFIER "competitive-verifier:"
#define MACRO_NAMES "PROBLEM LOCALCASE STANDALONE ERROR TLE IGNORE IGNORE_IF_GCC IGNORE_IF_CLANG"

const char *attribute_of(const Attributes *attributes, const char *name) {
  const char *value = NULL;
  FOR_EACH(attribute, attributes->all) {
    if (same_text(attribute->name, name)) {
      value = attribute->value;
    }
  }
  return value;
}

bool names_cases(const Attributes *attributes) {
  return ANY(name, WORDS("PROBLEM", "LOCALCASE", "STANDALONE"),
             attribute_of(attributes, name) != NULL);
}

static const char *after_blanks(const char *text) { return text + strspn(text, " \t"); }

static const char *leading_word(const char *text) {
  size_t length = 0;
  while (isalnum((uint8_t)text[length]) || text[length] == '_') {
    length++;
  }
  return copy_text(text, length);
}

static bool is_quoted(const char *value) {
  const size_t length = strlen(value);
  return length >= 2 && *value == '"' && strchr(value + 1, '"') == value + length - 1;
}

static const char *unquoted(const char *value) {
  return is_quoted(value) ? copy_text(value + 1, strlen(value) - 2) : value;
}

// Text that only speaks of an attribute, such as a string in a tool, follows no mark of a comment.
static bool follows_comment_mark(const char *line, const char *place) {
  while (place > line && isblank((uint8_t)place[-1])) {
    place--;
  }
  const size_t before = (size_t)(place - line);
  return before == 0 ||
         (strchr("/#*-;%!'{", place[-1]) != NULL && memchr(line, '"', before) == NULL);
}

static void read_comment(Attributes *attributes, const char *line, const char *tool) {
  const char *const place = strstr(line, tool);
  if (place == NULL || !follows_comment_mark(line, place)) {
    return;
  }
  const char *const start = after_blanks(place + strlen(tool));
  const char *const name = leading_word(start);
  const char *value = trim(start + strlen(name));
  if (ends_with(value, "*/")) {
    value = trim(copy_text(value, strlen(value) - strlen("*/")));
  }
  APPEND(attributes->all, (Attribute){.name = name, .value = unquoted(value)});
  attributes->in_comments = true;
  attributes->names_competitive_verifier |= same_text(tool, COMPETITIVE_VERIFIER);
}

Attributes attributes_in_comments(const char *text) {
  Attributes attributes = {0};
  FOR_EVERY(tool, WORDS("verify-helper:", "verification-helper:", COMPETITIVE_VERIFIER)) {
    if (strstr(text, tool) == NULL) {
      continue;
    }
    FOR_EVERY(line, split_lines(text)) {
      read_comment(&attributes, line, tool);
    }
  }
  return attributes;
}

// A string of C that is not closed ends with its line.
static size_t string_length(const char *start) {
  size_t length = 1;
  while (start[length] != '\0' && start[length] != '\n' && start[length] != '"') {
    length += start[length] == '\\' && start[length + 1] != '\0' ? 2 : 1;
  }
  return length + (start[length] == '"');
}

// As the preprocessor sees it: continued lines are joined, and each comment is a space.
static const char *without_comments(const char *source) {
  const char *text = replace_all(replace_all(source, "\r\n", "\n"), "\\\n", "");
  FILE *const stream = text_begin();
  while (*text != '\0') {
    if (starts_with(text, "//")) {
      text += strcspn(text, "\n");
    } else if (starts_with(text, "/*")) {
      const char *const end = strstr(text + 2, "*/");
      text = end != NULL ? end + 2 : "";
      fputc(' ', stream);
    } else {
      const size_t length = *text == '"' ? string_length(text) : 1 + strcspn(text + 1, "/\"");
      fwrite(text, 1, length, stream);
      text += length;
    }
  }
  return text_end(stream);
}

// `rest` follows #define or #undef. A macro with parameters is the program's own.
static void read_macro(Attributes *attributes, const char *rest, bool is_plain_definition) {
  const char *const name = leading_word(rest);
  if (!words_contain(split_blanks(MACRO_NAMES), name) || rest[strlen(name)] == '(') {
    return;
  }
  const char *const value = trim(rest + strlen(name));
  APPEND(attributes->all, (Attribute){.name = name, .value = unquoted(value)});
  attributes->needs_preprocessor |= !is_plain_definition;
}

Attributes attributes_in_macros(const char *text) {
  Attributes attributes = {0};
  if (!ANY(name, split_blanks(MACRO_NAMES), strstr(text, name) != NULL)) {
    return attributes;
  }
  size_t conditions = 0;
  FOR_EVERY(line, split(without_comments(text), "\n")) {
    if (*after_blanks(line) != '#') {
      continue;
    }
    const char *const start = after_blanks(after_blanks(line) + 1);
    const char *const directive = leading_word(start);
    const bool defines = same_text(directive, "define");
    if (starts_with(directive, "if")) {
      conditions++;
    } else if (same_text(directive, "endif") && conditions > 0) {
      conditions--;
    } else if (defines || same_text(directive, "undef")) {
      read_macro(&attributes, after_blanks(start + strlen(directive)), defines && conditions == 0);
    }
  }
  return attributes;
}

Words quoted_inclusions(const char *text) {
  Words names = {0};
  for (const char *place = strstr(text, "include"); place != NULL;
       place = strstr(place + 1, "include")) {
    const char *const name = after_blanks(place + strlen("include"));
    if (*name == '"') {
      APPEND(names, copy_text(name + 1, strcspn(name + 1, "\"\n")));
    }
  }
  return names;
}
