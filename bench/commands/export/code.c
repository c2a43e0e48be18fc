#include "commands/export/code.h"

#include <ctype.h>
#include <string.h>

static bool is_word_byte(char byte) { return isalnum((uint8_t)byte) || byte == '_'; }

// Just past the word, string, character or single byte at `text`.
static const char *skip_token(const char *text) {
  const char first = *text++;
  while (is_word_byte(first) && is_word_byte(*text)) {
    text++;
  }
  if (first != '"' && first != '\'') {
    return text;
  }
  while (*text != '\0' && *text != first) {
    text += *text == '\\' && text[1] != '\0' ? 2 : 1;
  }
  return *text == first ? text + 1 : text;
}

// With an empty one before the first and two after the last, so that each has neighbours.
static Words tokens_of(const char *code) {
  Words tokens = WORDS("");
  for (const char *end; *code != '\0'; code = end) {
    end = starts_with(code, "->") ? code + 2 : skip_token(code);
    if (*code != ' ') {
      APPEND(tokens, copy_text(code, (size_t)(end - code)));
    }
  }
  return WORDS_AND(tokens, "", "");
}

static bool is_name(const char *token) {
  return is_word_byte(*token) && !isdigit((uint8_t)*token) && !same_text(token, "enum") &&
         !same_text(token, "struct");
}

static bool is_one_of(const char *token, const char *signs) {
  return strlen(token) == 1 && strchr(signs, *token) != NULL;
}

// Just past the comment, or else the token.
static const char *skip_lexeme(const char *text) {
  const char *const closing = starts_with(text, "/*") ? strstr(text + 2, "*/") : NULL;
  if (closing != NULL) {
    return closing + 2;
  }
  return starts_with(text, "//") ? text + strcspn(text, "\n") : skip_token(text);
}

const char *with_line_comments(const char *text) {
  FILE *const stream = text_begin();
  bool starts_line = true;
  for (const char *end; *text != '\0'; text = end) {
    end = skip_lexeme(text);
    if (!starts_with(text, "/*")) {
      fwrite(text, 1, (size_t)(end - text), stream);
    } else if (starts_line && *end == '\n') {
      fprintf(stream, "//%s",
              replace_all(copy_text(text + 2, (size_t)(end - text - 4)), "\n", "\n//"));
    } else {
      fputc(' ', stream);
    }
    starts_line = *text == '\n' || (starts_line && *text == ' ');
  }
  return text_end(stream);
}

const char *with_word_replaced(const char *text, const char *word, const char *replacement) {
  Words lexemes = {0};
  for (const char *end; *text != '\0'; text = end) {
    end = skip_lexeme(text);
    const char *const lexeme = copy_text(text, (size_t)(end - text));
    APPEND(lexemes, same_text(lexeme, word) ? replacement : lexeme);
  }
  return join(lexemes, "");
}

const char *code_of(const char *line) {
  const char *end = line;
  while (*end != '\0' && !starts_with(end, "//")) {
    end = skip_token(end);
  }
  while (end > line && end[-1] == ' ') {
    end--;
  }
  return copy_text(line, (size_t)(end - line));
}

// As in `a - -b`, `a / *b`, `0xE + 1` and `"%" PRId64`.
static bool would_merge(const char *before, const char *after) {
  const char last = before[strlen(before) - 1];
  return ((is_word_byte(last) || last == '"') && (is_word_byte(*after) || *after == '"')) ||
         (last == *after && is_one_of(before, "+-&|<>")) || (last == '/' && *after == '*') ||
         (isdigit((uint8_t)*before) && strchr("eE", last) != NULL);
}

const char *without_spaces(const char *code) {
  const char *before = NULL;
  Words kept = WORDS(copy_text(code, strspn(code, " ")));
  for (const char *end = code; *(code = end + strspn(end, " ")) != '\0';) {
    const bool apart = before != NULL && code > end && would_merge(before, code);
    end = skip_token(code);
    before = copy_text(code, (size_t)(end - code));
    APPEND(kept, apart ? format(" %s", before) : before);
  }
  return join(kept, "");
}

int64_t brace_balance(const char *code) {
  int64_t balance = 0;
  for (; *code != '\0'; code = skip_token(code)) {
    balance += (*code == '{') - (*code == '}');
  }
  return balance;
}

// The identifier before the last outermost parenthesis.
const char *function_name(const char *head) {
  if (!ends_with(trim(head), ")") || strchr(head, '=') != NULL || starts_with(head, "typedef")) {
    return NULL;
  }
  const char *opening = strrchr(head, ')');
  for (int64_t depth = 1; depth > 0 && opening > head;) {
    opening--;
    depth += (*opening == ')') - (*opening == '(');
  }
  const char *start = opening;
  while (start > head && is_word_byte(start[-1])) {
    start--;
  }
  return start < opening && start > head && !starts_with(start, "__attribute__") &&
                 !starts_with(start, "ALIGNED(")
             ? copy_text(start, (size_t)(opening - start))
             : NULL;
}

// At the top level: `int name[]`, `struct name {`, `typedef int name(` or `int (*name)(`.
static bool is_declarator(const char *const *token, bool is_typedef) {
  return is_one_of(token[1], ";,=[{") ||
         (is_typedef && same_text(token[1], "(") && !same_text(token[2], "*"));
}

Words declared_names(const char *code) {
  const Words tokens = tokens_of(code);
  const bool is_typedef = starts_with(code, "typedef ");
  const bool is_enum = starts_with(code, "enum ") || starts_with(code, "typedef enum ");
  Words names = {0};
  int64_t depth = 0;
  bool in_value = false;
  for (const char *const *token = tokens.items + 1; **token != '\0'; token++) {
    depth += is_one_of(*token, "{([") - is_one_of(*token, "})]");
    in_value = depth == 0 && is_one_of(*token, "=,") ? **token == '=' : in_value;
    const bool is_constant = is_enum && depth == 1 && is_one_of(token[-1], "{,");
    const bool is_pointer = depth == 1 && same_text(token[-1], "*") && same_text(token[-2], "(");
    if (is_name(*token) && !in_value &&
        (is_constant || is_pointer || (depth == 0 && is_declarator(token, is_typedef)))) {
      APPEND(names, *token);
    }
  }
  return names;
}

Words used_names(const char *code) {
  const Words tokens = tokens_of(code);
  const bool is_struct = starts_with(code, "struct ") || starts_with(code, "typedef struct ");
  Words names = {0};
  for (const char *const *token = tokens.items + 1; **token != '\0'; token++) {
    const bool is_member = same_text(token[-1], ".") || same_text(token[-1], "->") ||
                           (is_struct && ends_with(code, ";") && same_text(token[1], ";") &&
                            !same_text(token[-1], ":"));
    if (is_name(*token) && !is_member && !words_contain(names, *token)) {
      APPEND(names, *token);
    }
  }
  return names;
}
