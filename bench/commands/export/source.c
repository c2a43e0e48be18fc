#include "commands/export/source.h"

#include <string.h>

#include "commands/export/code.h"

static void classify_directive(Piece *piece) {
  const char *const code = piece->code;
  piece->kind = PIECE_OTHER;
  if (starts_with(code, "#include \"")) {
    piece->kind = PIECE_INCLUDE;
    piece->header = format(SOURCE_ROOT "%s", split(code, "\"").items[1]);
  } else if (starts_with(code, "#include") && piece->guards.count == 0) {
    piece->kind = PIECE_LIBRARY;
    piece->header = split(code, "<>").items[1];
  } else if (starts_with(code, "#define")) {
    piece->uses = used_names(code);
    piece->names = WORDS(split(code, " (").items[1]);
  }
}

// As in "Kernel first, second;".
static bool lists_functions(const char *code) {
  return (starts_with(code, "Kernel ") || starts_with(code, "Scan ")) && strchr(code, '*') == NULL;
}

static void classify_code(Piece *piece) {
  const char *const code = piece->code;
  const size_t head_length = strcspn(code, "{;");
  piece->head = trim(copy_text(code, head_length));
  piece->is_static = words_contain(used_names(piece->head), "static");
  piece->uses = used_names(code);
  const char *const function = function_name(piece->head);
  if (function != NULL) {
    piece->kind = code[head_length] == '{' ? PIECE_FUNCTION : PIECE_PROTOTYPE;
    piece->names = WORDS(function);
  } else {
    piece->kind = lists_functions(code) ? PIECE_PROTOTYPE : PIECE_OTHER;
    piece->names = declared_names(code);
  }
}

// Of a directive, a declaration or a definition.
static bool is_last_line(const char *first, const char *code, int64_t depth) {
  return starts_with(first, "#") ? !ends_with(code, "\\")
                                 : depth == 0 && (ends_with(code, ";") || ends_with(code, "}"));
}

// Takes lines from `*next` on. A comment with no code under it is a piece too.
static Piece take_lines(Words lines, size_t *next) {
  Piece piece = {.kind = PIECE_OTHER};
  Words codes = {0};
  int64_t depth = 0;
  while (*next < lines.count && (*lines.items[*next] != '\0' || codes.count > 0)) {
    const char *const line = lines.items[(*next)++];
    const char *const code = code_of(line);
    APPEND(piece.lines, line);
    if (*code != '\0') {
      APPEND(codes, codes.count == 0 ? trim(code) : code);
      depth += brace_balance(code);
      if (is_last_line(codes.items[0], code, depth)) {
        break;
      }
    }
  }
  piece.code = join(codes, " ");
  return piece;
}

// Follows #if, #elif, #else and #endif. False for any other piece.
static bool follow_condition(Words *guards, const Piece *piece) {
  const char *const text = join(piece->lines, "\n");
  Words changed = words_joined(*guards, (Words){0}); // earlier pieces keep theirs
  if (starts_with(piece->code, "#if")) {
    APPEND(changed, text);
  } else if (starts_with(piece->code, "#el") && changed.count > 0) {
    changed.items[changed.count - 1] = format("%s\n%s", changed.items[changed.count - 1], text);
  } else if (starts_with(piece->code, "#endif") && changed.count > 0) {
    changed.count--;
  } else {
    return false;
  }
  *guards = changed;
  return true;
}

SourceFile source_parse(const char *path, const char *text) {
  SourceFile file = {.path = path};
  Words lines = split_lines(with_line_comments(text));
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
  Words guards = {0};
  for (size_t paragraph = 0; next < lines.count;) {
    Piece piece = take_lines(lines, &next);
    piece.guards = guards;
    piece.paragraph = paragraph;
    if (piece.lines.count == 0) {
      next++;
      paragraph++;
    } else if (!follow_condition(&guards, &piece)) {
      if (starts_with(piece.code, "#")) {
        classify_directive(&piece);
      } else {
        classify_code(&piece);
      }
      APPEND(file.pieces, piece);
    }
  }
  return file;
}

bool defines(const Piece *piece, const char *name) {
  return piece->kind != PIECE_PROTOTYPE && words_contain(piece->names, name);
}

bool has_wanted(const SourceFile *file) { return ANY(piece, file->pieces, piece.wanted); }

Words wanted_uses(SourceFiles files) {
  Words names = {0};
  FOR_EACH(file, files) {
    FOR_EACH(piece, file->pieces) {
      if (piece->wanted) {
        APPEND_ALL(names, piece->uses);
      }
    }
  }
  return names;
}

bool wanted_code_has(SourceFiles files, const char *text) {
  FOR_EACH(file, files) {
    if (ANY(piece, file->pieces, piece.wanted && strstr(piece.code, text) != NULL)) {
      return true;
    }
  }
  return false;
}
