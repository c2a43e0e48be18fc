#include "export/layout.h"

#include <string.h>

#include "export/code.h"
#include "export/link.h"

typedef struct Layout {
  FILE *stream;
  SourceFiles files;
  Trim trimmed;
  Words guards; // those that are open
  Words known;  // the functions that have been declared
} Layout;

const char *level_guard(CpuLevel level) {
  return level == CPU_AVX512 ? "#if VECTOR_BITS >= 512" : "#if VECTOR_BITS >= 256";
}

static bool uses_any(SourceFiles files, Words prefixes) {
  FOR_EACH(file, files) {
    FOR_EACH(piece, file->pieces) {
      for (size_t i = 0; piece->wanted && i < piece->uses.count * prefixes.count; i++) {
        if (starts_with(piece->uses.items[i / prefixes.count],
                        prefixes.items[i % prefixes.count])) {
          return true;
        }
      }
    }
  }
  return false;
}

static bool is_used(const SourceFile *file) {
  FOR_EACH(piece, file->pieces) {
    if (piece->wanted) {
      return true;
    }
  }
  return false;
}

static bool is_posix(const char *header) {
  return starts_with(header, "sys/") || words_contain(WORDS("unistd.h", "fcntl.h"), header);
}

// Every export has inttypes.h and stdlib.h, which bring in most of what two others would.
static bool is_needed(const char *header, const SourceFile *file, SourceFiles files) {
  if (same_text(header, "stddef.h")) {
    return uses_any(files, WORDS("offsetof", "ptrdiff_t", "max_align_t"));
  }
  if (same_text(header, "string.h")) {
    return uses_any(files, WORDS("mem", "str"));
  }
  return !same_text(header, "stdint.h") && (is_used(file) || !is_posix(header));
}

static int compare_words(const void *first, const void *second) {
  return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static void write_libraries(FILE *stream, SourceFiles files) {
  Words headers = {0};
  bool beyond_c99 = uses_any(files, WORDS("aligned_alloc", "getc_unlocked", "posix_"));
  FOR_EACH(file, files) {
    FOR_EACH(piece, file->pieces) {
      if (piece->kind == PIECE_LIBRARY && !words_contain(headers, piece->header) &&
          is_needed(piece->header, file, files)) {
        APPEND(headers, piece->header);
        beyond_c99 = beyond_c99 || is_posix(piece->header);
      }
    }
  }
  fputs(beyond_c99 ? "#ifndef _GNU_SOURCE\n#define _GNU_SOURCE\n#endif\n" : "", stream);
  SORT(headers, compare_words);
  FOR_EVERY(header, headers) {
    fprintf(stream, "#include <%s>\n", header);
  }
}

// A wrapped line is aligned under its bracket, and those spaces add up to kilobytes.
static const char *indented(const char *line, Trim trimmed) {
  enum { DEEPEST = 10 };
  const size_t indent = strspn(line, " ");
  const size_t unaligned = trimmed >= TRIM_ALIGNMENT ? SMALLER(indent, DEEPEST) : indent;
  return line + indent - (trimmed >= TRIM_INDENTATION ? unaligned / 2 : unaligned);
}

// A statement to a line, however long.
static Words squeezed_lines(Words lines) {
  Words statements = {0};
  bool goes_on = false;
  FOR_EVERY(line, lines) {
    const char *const code = code_of(line);
    if (goes_on && *code != '#') {
      const char **const last = &statements.items[statements.count - 1];
      *last = without_spaces(format("%s %s", *last, code));
    } else if (*code != '\0') {
      APPEND(statements, *code == '#' ? code : without_spaces(code));
    }
    if (*code != '\0') {
      goes_on = *code != '#' && strchr(";{}\\", code[strlen(code) - 1]) == NULL;
    }
  }
  return statements;
}

static void write_lines(const Layout *layout, Words lines, bool with_comments) {
  const Words shown = layout->trimmed >= TRIM_SPACES ? squeezed_lines(lines) : lines;
  FOR_EVERY(line, shown) {
    const char *const text = indented(line, layout->trimmed);
    const char *const code = code_of(text);
    if (with_comments && strstr(line, "NOLINT") == NULL) {
      fprintf(layout->stream, "%s\n", text);
    } else if (*code != '\0' || *line == '\0') {
      fprintf(layout->stream, "%s\n", code);
    }
  }
}

static Words guards_of(const Piece *piece) {
  if (piece->level == CPU_BASELINE) {
    return piece->guards;
  }
  Words guards = WORDS(level_guard(piece->level));
  FOR_EVERY(guard, piece->guards) {
    if (!same_text(guard, "#ifdef __x86_64__") && !same_text(guard, guards.items[0])) {
      APPEND(guards, guard);
    }
  }
  return guards;
}

// Closes the guards that `next` does not share, or moves on to its branch of one.
static void leave_guards(Layout *layout, Words next) {
  Words *const open = &layout->guards;
  size_t shared = 0;
  while (shared < open->count && shared < next.count &&
         same_text(open->items[shared], next.items[shared])) {
    shared++;
  }
  for (; open->count > shared; open->count--) {
    const char **const last = &open->items[open->count - 1];
    if (open->count == shared + 1 && shared < next.count &&
        starts_with(next.items[shared], format("%s\n", *last))) {
      fprintf(layout->stream, "%s\n", next.items[shared] + strlen(*last) + 1);
      *last = next.items[shared];
      return;
    }
    fputs("#endif\n", layout->stream);
  }
}

static void enter_guards(Layout *layout, Words next) {
  for (size_t i = layout->guards.count; i < next.count; i++) {
    fprintf(layout->stream, "%s\n", next.items[i]);
  }
  layout->guards = words_joined(next, (Words){0});
}

// Only functions that call one another need a prototype.
static void declare_calls(Layout *layout, const Piece *piece) {
  layout->known = words_joined(layout->known, piece->names);
  FOR_EVERY(name, piece->uses) {
    const Piece *const callee = linked_definition(layout->files, name);
    if (callee != NULL && callee->kind == PIECE_FUNCTION && !words_contain(layout->known, name)) {
      fprintf(layout->stream, "%s;\n", callee->head);
      APPEND(layout->known, name);
    }
  }
}

static void write_source(Layout *layout, const SourceFile *file) {
  const Piece *previous = NULL;
  FOR_EACH(piece, file->pieces) {
    if (!piece->wanted) {
      continue;
    }
    const Words guards = guards_of(piece);
    leave_guards(layout, guards);
    if (previous == NULL ||
        (previous->paragraph != piece->paragraph && layout->trimmed < TRIM_SPACES)) {
      fputc('\n', layout->stream);
    }
    if (previous == NULL && file->opening.count > 0 && layout->trimmed < TRIM_ALL_COMMENTS) {
      write_lines(layout, WORDS_AND(file->opening, ""), true);
    }
    enter_guards(layout, guards);
    declare_calls(layout, piece);
    write_lines(layout, piece->lines, layout->trimmed < TRIM_INNER_COMMENTS);
    previous = piece;
  }
}

void write_sources(FILE *stream, SourceFiles files, Trim trimmed) {
  Layout layout = {stream, files, .trimmed = trimmed};
  write_libraries(stream, files);
  FOR_EACH(file, files) {
    write_source(&layout, file);
  }
  leave_guards(&layout, (Words){0});
}
