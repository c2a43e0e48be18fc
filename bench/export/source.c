#include "export/source.h"

#include <ctype.h>
#include <string.h>

static bool is_word_byte(char byte) { return isalnum((uint8_t)byte) || byte == '_'; }

// Just past the string, character or single byte at `text`.
static const char *skip_token(const char *text) {
  const char quote = *text++;
  if (quote != '"' && quote != '\'') {
    return text;
  }
  while (*text != '\0' && *text != quote) {
    text += *text == '\\' && text[1] != '\0' ? 2 : 1;
  }
  return *text == quote ? text + 1 : text;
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

static Words lines_of(const char *text) {
  Words lines = {0};
  while (*text != '\0') {
    const size_t length = strcspn(text, "\n");
    APPEND(lines, copy_text(text, length));
    text += length + (text[length] == '\n' ? 1 : 0);
  }
  return lines;
}

static Words identifiers_in(const char *code) {
  Words identifiers = {0};
  while (*code != '\0') {
    size_t length = 0;
    while (is_word_byte(code[length])) {
      length++;
    }
    if (length > 0) {
      APPEND(identifiers, copy_text(code, length));
    }
    code = length > 0 ? code + length : skip_token(code);
  }
  return identifiers;
}

static int64_t brace_balance(const char *code) {
  int64_t balance = 0;
  for (; *code != '\0'; code = skip_token(code)) {
    balance += (*code == '{') - (*code == '}');
  }
  return balance;
}

static bool is_complete(const char *code) {
  if (starts_with(code, "#")) {
    return !ends_with(code, "\\");
  }
  return brace_balance(code) == 0 && (ends_with(code, ";") || ends_with(code, "}"));
}

// The identifier before the last outermost parenthesis of a declaration's head, or NULL.
static const char *function_name(const char *head) {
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
  return start < opening && start > head ? copy_text(start, (size_t)(opening - start)) : NULL;
}

static void classify(Piece *piece, const char *code, bool conditional) {
  piece->kind = PIECE_DECLARATION;
  if (starts_with(code, "#include \"")) {
    piece->kind = PIECE_INCLUDE;
    piece->name = split(code, "\"").items[1];
  } else if (starts_with(code, "#include")) {
    piece->kind = conditional ? PIECE_DECLARATION : PIECE_LIBRARY;
    piece->name = code;
  } else if (starts_with(code, "#")) {
    piece->uses = identifiers_in(code);
  } else {
    const size_t head_length = strcspn(code, "{;");
    const char *const head = copy_text(code, head_length);
    piece->name = function_name(head);
    piece->is_static = words_contain(identifiers_in(head), "static");
    if (piece->name != NULL) {
      piece->kind = code[head_length] == '{' ? PIECE_FUNCTION : PIECE_PROTOTYPE;
    }
    // Declaring a name, as in "Kernel first, second;", is no use of it.
    piece->uses = identifiers_in(code + strcspn(code, "{="));
  }
}

// Takes lines from `*next` on. A comment with no code under it is a piece too.
static Piece take_piece(Words lines, size_t *next, bool conditional) {
  Piece piece = {.kind = PIECE_BLANK};
  const char *code = "";
  while (*next < lines.count && !is_complete(code)) {
    const char *const line = lines.items[(*next)++];
    APPEND(piece.lines, line);
    if (*line == '\0' && *code == '\0') {
      break;
    }
    code = trim(format("%s %s", code, code_of(line)));
  }
  if (*code != '\0' || piece.lines.count > 1) {
    classify(&piece, code, conditional);
  }
  return piece;
}

SourceFile source_parse(const char *path, const char *text) {
  SourceFile file = {.path = path};
  Words lines = lines_of(text);
  size_t next = 0;
  while (next < lines.count && starts_with(lines.items[next], "//")) {
    APPEND(file.opening, lines.items[next++]);
  }
  if (ends_with(path, ".h") && next + 2 < lines.count &&
      starts_with(lines.items[next], "#ifndef") &&
      starts_with(lines.items[lines.count - 1], "#endif")) {
    next += 2;
    lines.count--;
  }
  for (int64_t depth = 0; next < lines.count;) {
    const Piece piece = take_piece(lines, &next, depth > 0);
    const char *const last = lines.items[next - 1];
    depth += starts_with(last, "#if") - starts_with(last, "#endif");
    APPEND(file.pieces, piece);
  }
  return file;
}
