// What the readers of all formats share.
#include "load/package/contents.h"

#include <string.h>
#include <strings.h>

const char *inside(const Contents *contents, const char *path) {
  return *path != '\0' ? path_join(contents->root, path) : contents->root;
}

const char *shown_path(const Contents *contents, const char *path) {
  return path_join(contents->shown, path);
}

void add_note(Contents *contents, const char *text, Words names) {
  note_names(&contents->task.outline.notes, text, names);
}

void add_program(Contents *contents, Program *program) {
  APPEND(contents->solutions, program);
  APPEND(contents->task.programs, program);
}

Program *add_solution(Contents *contents, const char *name, Origin origin, Expectation expected) {
  Program *const program =
      program_of_origin(plain_name(name), origin, contents->task.toolchain, contents->task.error);
  program->impl.expected = expected;
  program->impl.expected.unapplied = words_joined(contents->unapplied, expected.unapplied);
  add_program(contents, program);
  if (program->source.guessed_main != NULL) {
    add_note(contents, format("%s is taken as one program, which starts in", program->name),
             WORDS(program->source.guessed_main));
  }
  return program;
}

static Words file_name(const char *name, const char *stream, const Setting *place) {
  if (strchr(name, '/') != NULL || same_text(name, ".") || same_text(name, "..")) {
    refuse_setting(place, "'%s' must be a file's name, without a folder", name);
  }
  return *name == '\0' || same_text(name, stream) ? (Words){0} : WORDS(name);
}

void set_file_names(Contents *contents, const char *input, const char *output,
                    const Setting *place) {
  if (*input != '\0' && same_text(input, output)) {
    refuse_setting(place, "the input and the output cannot both be '%s'", input);
  }
  contents->task.input_names = file_name(input, "stdin", place);
  contents->task.output_names = file_name(output, "stdout", place);
}

void check_tolerance(Contents *contents, const Setting *place, double tolerance) {
  if (tolerance >= 1) {
    words_add_once(&contents->task.warnings,
                   format("%s: line %zu: a tolerance of %.9g accepts answers that are far from "
                          "right. A small one is written as in 1e-6",
                          place->file, place->line, tolerance));
  }
}

// `stems` are those of the sources beside it: `fast`, beside fast.cpp, was built from that.
static bool is_clutter(const Contents *contents, const char *path, Words stems) {
  const char *const name = basename_of(path);
  if (*name == '.' || is_folder(path)) {
    return *name == '.' || ends_with(name, ".dSYM") ||
           words_contain(WORDS("__MACOSX", "__pycache__"), name);
  }
  const Words extensions = split_blanks(".h .hh .hpp .hxx .o .exe .class .pyc .jar .md .txt .desc "
                                        ".yaml .yml .json .pdf .tex .bak .swp .in .out .ans");
  if (is_source(name, contents->task.toolchain) || ends_with(name, ".sh")) {
    return false;
  }
  return ends_with(name, "~") || words_contain(extensions, extension_of(name)) ||
         words_contain(WORDS("Makefile", "Thumbs.db", "desktop.ini"), name) ||
         strcasecmp(copy_text(name, strcspn(name, ".")), "readme") == 0 ||
         (words_contain(stems, name) && is_file(path) && !starts_with(file_start(path), "#!"));
}

Words program_entries(const Contents *contents, const char *folder) {
  const char *const full = inside(contents, folder);
  if (!is_folder(full) || !check_readable(full, contents->task.error)) {
    return (Words){0};
  }
  const Words names = list_folder(full);
  const Words sources = FILTER(Words, name, names, is_source(name, contents->task.toolchain));
  const Words stems = MAP(Words, source, sources, stem_of(source));
  Words entries = {0};
  FOR_EVERY(name, names) {
    const char *const path = path_join(full, name);
    if (is_clutter(contents, path, stems)) {
      continue;
    }
    if (!is_file(path) && *folder != '\0') {
      files_below(path, WORDS("*"), contents->task.error); // refuses a broken link, or a loop
    }
    APPEND(entries, name);
  }
  return entries;
}

Program *helper_at(const Contents *contents, const char *path, Words includes) {
  const Origin origin = {
      .root = contents->root, .path = path, .includes = includes, .helper = true};
  return program_of_origin(plain_name(path), origin, contents->helpers, contents->task.error);
}

bool build_helper(const Contents *contents, const char *role, const Program *program) {
  build_program(&contents->task, program);
  return check_built(format("%s: %s %s", contents->shown, role, program->name), program,
                     contents->task.error);
}

Completion run_helper(const Command *command) { return run_helper_within(command, HELPER_MS); }

RunLimits helper_limits(double cpu_ms) {
  enum { GIB = 1 << 20 };
  return (RunLimits){.cpu_ms = cpu_ms,
                     .wall_ms = 1.5 * cpu_ms,
                     .memory_kib = UINT64_C(8) * GIB,
                     .stack_kib = GIB,
                     .output_kib = GIB};
}

Completion run_helper_within(const Command *command, double cpu_ms) {
  const Run run = run_measured(command, helper_limits(cpu_ms));
  Completion completion = run.completion;
  if (run.stop == STOP_MEMORY) {
    completion.err = "it took more than 8 GiB of memory";
  } else if (run.stop == STOP_OUTPUT) {
    completion.err = "it wrote more than 1 GiB";
  }
  return completion;
}

static bool needs_cleaning(FILE *stream) {
  static char block[1 << 16];
  size_t size = fread(block, 1, sizeof block, stream);
  bool needs = size >= 3 && starts_with(block, "\xEF\xBB\xBF");
  for (; size > 0 && !needs; size = fread(block, 1, sizeof block, stream)) {
    needs = memchr(block, '\r', size) != NULL;
  }
  rewind(stream);
  return needs;
}

const char *clean_copy(const char *path) {
  const char *const start = file_start(path);
  if (starts_with(start, "\xFF\xFE") || starts_with(start, "\xFE\xFF")) {
    const char *const converted = scratch_path("converted");
    Arena temporary;
    arena_begin(&temporary);
    write_file(converted, read_text(path));
    arena_end(&temporary);
    path = converted;
  }
  FILE *const original = require_memory(fdopen(open_for_reading(path), "r"));
  if (needs_cleaning(original)) {
    path = scratch_path("clean");
    FILE *const copy = create_file(path);
    fseek(original, without_byte_order_mark(start) - start, SEEK_SET);
    for (int byte = getc_unlocked(original), next; byte != EOF; byte = next) {
      next = getc_unlocked(original);
      if (byte != '\r' || next != '\n') {
        putc_unlocked(byte, copy);
      }
    }
    finish_file(copy, path);
  }
  fclose(original);
  return path;
}
