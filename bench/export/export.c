#include "export/export.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "cpu_cap.h"
#include "export/source.h"
#include "kit.h"
#include "problem/rungs.h"
#include "read/readers.h"

typedef struct Pair {
  const Problem *problem;
  const Impl *impl;
  const Reader *reader;
} Pair;

// What to leave out, from the least to the most. The first that fits is taken.
typedef enum Trim { TRIM_NOTHING, TRIM_ALIGNMENT, TRIM_INNER_COMMENTS, TRIM_ALL_COMMENTS } Trim;

static const char *level_constant(CpuLevel level) {
  char *const constant = format("CPU_%s", cpu_level_name(level));
  for (char *byte = constant; *byte != '\0'; byte++) {
    *byte = (char)toupper((uint8_t)*byte);
  }
  return constant;
}

static void write_range(FILE *stream, const char *member, Range range) {
  fprintf(stream, "      .%s = {%" PRIu32 ", %" PRIu32 "},\n", member, range.min, range.max);
}

static void write_files(FILE *stream, const Problem *problem) {
  const Words stems = WORDS(problem->file_stems[0], problem->file_stems[1]);
  Words files = {0};
  FOR_EACH(stem, stems) {
    APPEND(files, format("{\"%s.in\", \"%s.out\"}", *stem, *stem));
  }
  fprintf(stream, "      .files = {%s},\n", join(files, ", "));
}

static void write_upgrade(FILE *stream, CpuLevel needs, const char *member, const char *function) {
  if (needs != CPU_BASELINE) {
    fprintf(stream,
            "#ifdef __x86_64__\n  if (cpu_detect() >= %s) {\n    entry.%s = %s;\n  }\n#endif\n",
            level_constant(needs), member, function);
  }
}

// The only code written here: it starts from portable parts, and takes the pair's where they run.
static const char *main_text(Pair pair, bool standard_streams) {
  const Problem *const problem = pair.problem;
  const Impl *const portable =
      pair.impl->needs == CPU_BASELINE
          ? pair.impl
          : impl_default(problem, CPU_BASELINE, problem->length.accepted.max);
  const char *const scan = scan_symbol(pair.reader->name);
  Writer writer;
  FILE *const stream = writer_open(&writer);
  fprintf(stream, "int main(void) {\n  Entry entry = {\n      .kernel = %s,\n",
          kernel_symbol(problem->name, portable->name));
  if (pair.reader->needs == CPU_BASELINE) {
    fprintf(stream, "      .scan = %s,\n", scan);
  }
  Range lengths = problem->length.accepted;
  lengths.max = impl_serves(pair.impl, lengths.max) ? lengths.max : pair.impl->max_length;
  write_range(stream, "lengths", lengths);
  if (problem->parameter.name != NULL) {
    write_range(stream, "parameters", problem->parameter.accepted);
  }
  write_range(stream, "values", problem->value.accepted);
  if (!standard_streams) {
    write_files(stream, problem);
  }
  fputs("  };\n", stream);
  write_upgrade(stream, pair.impl->needs, "kernel", kernel_symbol(problem->name, pair.impl->name));
  write_upgrade(stream, pair.reader->needs, "scan", scan);
  fputs("  return entry_run(&entry);\n}\n", stream);
  return writer_close(&writer);
}

static void write_libraries(FILE *stream, SourceFiles files) {
  fputs("#ifndef _DEFAULT_SOURCE\n#define _DEFAULT_SOURCE\n#endif\n", stream);
  Words written = {0};
  FOR_EACH(file, files) {
    FOR_EACH(piece, file->pieces) {
      if (piece->kind == PIECE_LIBRARY && !words_contain(written, piece->name)) {
        APPEND(written, piece->name);
        fprintf(stream, "%s\n", piece->name);
      }
    }
  }
}

// A wrapped line is aligned under its bracket, and those spaces add up to kilobytes.
static const char *without_alignment(const char *line) {
  enum { DEEPEST = 10 };
  const size_t indent = strspn(line, " ");
  return indent > DEEPEST ? line + indent - DEEPEST : line;
}

static void write_lines(FILE *stream, Words lines, bool with_comments, bool aligned) {
  FOR_EACH(line, lines) {
    const char *const text = aligned ? *line : without_alignment(*line);
    const char *const code = code_of(text);
    const bool for_linter = strstr(*line, "NOLINT") != NULL;
    if (with_comments && !for_linter) {
      fprintf(stream, "%s\n", text);
    } else if (*code != '\0' || **line == '\0') {
      fprintf(stream, "%s\n", code);
    }
  }
}

static bool is_kept(const Piece *piece, SourceFiles files) {
  return piece->kind == PIECE_DECLARATION || piece->wanted ||
         (piece->kind == PIECE_PROTOTYPE && is_linked(files, piece->name));
}

static void write_source(FILE *stream, const SourceFile *file, SourceFiles files, Trim trimmed) {
  fprintf(stream, "\n// ---- %s\n", file->path);
  write_lines(stream, file->opening, trimmed < TRIM_ALL_COMMENTS, true);
  bool gap_owed = true;
  FOR_EACH(piece, file->pieces) {
    if (is_kept(piece, files)) {
      fputs(gap_owed ? "\n" : "", stream);
      write_lines(stream, piece->lines, trimmed <= TRIM_ALIGNMENT, trimmed == TRIM_NOTHING);
    }
    gap_owed = piece->kind == PIECE_BLANK || (gap_owed && !is_kept(piece, files));
  }
}

static const char *whole_text(Pair pair, SourceFiles files, Trim trimmed) {
  Writer writer;
  FILE *const stream = writer_open(&writer);
  fprintf(stream,
          "// %s: %s.\n// Implementation %s: %s.\n// Reader %s: %s.\n"
          "// Exported by headroom " HEADROOM_VERSION ". Build: gcc -O2 -static -std=c11\n",
          pair.problem->name, pair.problem->summary, pair.impl->name, pair.impl->summary,
          pair.reader->name, pair.reader->summary);
  write_libraries(stream, files);
  FOR_EACH(file, files) {
    write_source(stream, file, files, trimmed);
  }
  return writer_close(&writer);
}

static void require_linked(SourceFiles files, const char *function) {
  if (!is_linked(files, function)) {
    fail(EXIT_TROUBLE, "cannot export it: no file of impl/ defines %s", function);
  }
}

const char *export_program(const Task *task, const Program *program, bool standard_streams) {
  const Problem *const problem = kit_named(task->outline.name)->problem;
  const Pair pair = {problem, impl_named(problem, program->impl.name),
                     reader_named(program->reader.name)};
  const SourceFile start = source_parse("main", main_text(pair, standard_streams));
  const SourceFiles files = link_sources(&start);
  require_linked(files, kernel_symbol(pair.problem->name, pair.impl->name));
  require_linked(files, scan_symbol(pair.reader->name));
  for (Trim trimmed = TRIM_NOTHING; trimmed <= TRIM_ALL_COMMENTS; trimmed++) {
    const char *const text = whole_text(pair, files, trimmed);
    if (strlen(text) < EXPORT_BYTES) {
      return text;
    }
  }
  fail(EXIT_TROUBLE, "cannot export %s in under %d bytes; choose a plainer reader", program->name,
       EXPORT_BYTES);
}
