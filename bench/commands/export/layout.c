#include "commands/export/layout.h"

#include <string.h>

#include "commands/export/code.h"
#include "commands/export/link.h"

typedef struct Printer {
  FILE *stream;
  SourceFiles files;
  Trim trimmed;
  Words guards; // those that are open
  Words known;  // the functions that have been declared
} Printer;

const char *level_guard(CpuLevel level) {
  return level == CPU_AVX512 ? "#if VECTOR_BITS >= 512" : "#if VECTOR_BITS >= 256";
}

static bool uses_any(SourceFiles files, Words prefixes) {
  FOR_EVERY(name, wanted_uses(files)) {
    if (ANY(prefix, prefixes, starts_with(name, prefix))) {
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
    return uses_any(files, WORDS("mem", "str", "ffs", "bzero", "stp"));
  }
  return !same_text(header, "stdint.h") && (has_wanted(file) || !is_posix(header));
}

static Words libraries_of(SourceFiles files) {
  Words headers = {0};
  FOR_EACH(file, files) {
    FOR_EACH(piece, file->pieces) {
      if (piece->kind == PIECE_LIBRARY && !words_contain(headers, piece->header) &&
          is_needed(piece->header, file, files)) {
        APPEND(headers, piece->header);
      }
    }
  }
  words_sort(headers);
  return headers;
}

bool needs_posix(SourceFiles files) { return ANY(header, libraries_of(files), is_posix(header)); }

// The solvers are built with _DEFAULT_SOURCE. Only the plainest exports can be seen not to need it.
static bool is_iso(SourceFiles files, Words headers) {
  return same_text(join(headers, " "), "inttypes.h stdbool.h stdio.h stdlib.h") &&
         !wanted_code_has(files, "_unlocked") && !wanted_code_has(files, "rand") &&
         !uses_any(files, WORDS("aligned_alloc", "alloca", "posix_", "reallocarray", "ssize_t"));
}

static void write_libraries(FILE *stream, SourceFiles files) {
  const Words headers = libraries_of(files);
  if (!is_iso(files, headers)) {
    fputs("#ifndef _DEFAULT_SOURCE\n#define _DEFAULT_SOURCE\n#endif\n", stream);
  }
  FOR_EVERY(header, headers) {
    fprintf(stream, "#include <%s>\n", header);
  }
  if (wanted_code_has(files, "#pragma GCC unroll")) {
    fputs("#if __GNUC__ < 8\n#pragma GCC diagnostic ignored \"-Wunknown-pragmas\"\n#endif\n",
          stream);
  }
}

// A wrapped line is aligned under its bracket, and those spaces add up to kilobytes.
static const char *indented(const char *line, Trim trimmed) {
  enum { DEEPEST = 10 };
  const size_t indent = strspn(line, " ");
  const size_t deepest = trimmed >= TRIM_ALL_INDENTATION ? 0 : DEEPEST;
  const size_t unaligned = trimmed >= TRIM_ALIGNMENT ? SMALLER(indent, deepest) : indent;
  return line + indent - (trimmed >= TRIM_INDENTATION ? unaligned / 2 : unaligned);
}

// A statement or a whole definition to a line, however long.
static Words squeezed_lines(Words lines, Trim trimmed) {
  const char *const last_signs = trimmed >= TRIM_LINE_ENDS ? "\\" : ";{}\\";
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
      goes_on = *code != '#' && strchr(last_signs, code[strlen(code) - 1]) == NULL;
    }
  }
  return statements;
}

static void write_lines(const Printer *printer, Words lines, bool with_comments) {
  FOR_EVERY(line,
            printer->trimmed >= TRIM_SPACES ? squeezed_lines(lines, printer->trimmed) : lines) {
    const char *const text = indented(line, printer->trimmed);
    const char *const code = code_of(text);
    if (with_comments && strstr(line, "NOLINT") == NULL) {
      fprintf(printer->stream, "%s\n", text);
    } else if (*code != '\0' || *line == '\0') {
      fprintf(printer->stream, "%s\n", code);
    }
  }
}

static Words guards_of(const Piece *piece) {
  if (piece->level == CPU_BASELINE) {
    return piece->guards;
  }
  Words guards = WORDS(level_guard(piece->level));
  FOR_EVERY(guard, piece->guards) {
    if (!same_text(guard, "#ifdef __x86_64__")) {
      APPEND(guards, guard);
    }
  }
  return guards;
}

// Closes the guards that `next` does not share, or moves on to its branch of one.
static void leave_guards(Printer *printer, Words next) {
  Words *const open = &printer->guards;
  size_t shared = 0;
  while (shared < open->count && shared < next.count &&
         same_text(open->items[shared], next.items[shared])) {
    shared++;
  }
  for (; open->count > shared; open->count--) {
    const char **const last = &open->items[open->count - 1];
    if (open->count == shared + 1 && shared < next.count &&
        starts_with(next.items[shared], format("%s\n", *last))) {
      fprintf(printer->stream, "%s\n", next.items[shared] + strlen(*last) + 1);
      *last = next.items[shared];
      return;
    }
    fputs("#endif\n", printer->stream);
  }
}

static void enter_guards(Printer *printer, Words next) {
  for (size_t i = printer->guards.count; i < next.count; i++) {
    fprintf(printer->stream, "%s\n", next.items[i]);
  }
  printer->guards = words_joined(next, (Words){0});
}

// Only functions that call one another need a prototype.
static void declare_calls(Printer *printer, const Piece *piece) {
  printer->known = words_joined(printer->known, piece->names);
  FOR_EVERY(name, piece->uses) {
    const Piece *const callee = linked_definition(printer->files, name);
    if (callee != NULL && callee->kind == PIECE_FUNCTION && !words_contain(printer->known, name)) {
      fprintf(printer->stream, "%s;\n", callee->head);
      APPEND(printer->known, name);
    }
  }
}

static void write_source(Printer *printer, const SourceFile *file) {
  const Piece *previous = NULL;
  FOR_EACH(piece, file->pieces) {
    if (!piece->wanted) {
      continue;
    }
    const Words guards = guards_of(piece);
    leave_guards(printer, guards);
    if (previous == NULL ||
        (previous->paragraph != piece->paragraph && printer->trimmed < TRIM_SPACES)) {
      fputc('\n', printer->stream);
    }
    if (previous == NULL && file->opening.count > 0 && printer->trimmed < TRIM_ALL_COMMENTS) {
      write_lines(printer, WORDS_AND(file->opening, ""), true);
    }
    enter_guards(printer, guards);
    if (!starts_with(piece->code, "#")) {
      declare_calls(printer, piece);
    }
    write_lines(printer, piece->lines, printer->trimmed < TRIM_INNER_COMMENTS);
    previous = piece;
  }
}

void write_sources(FILE *stream, SourceFiles files, Trim trimmed) {
  Printer printer = {.stream = stream, .files = files, .trimmed = trimmed};
  write_libraries(stream, files);
  FOR_EACH(file, files) {
    write_source(&printer, file);
  }
  leave_guards(&printer, (Words){0});
}
