// Programs that their authors give as command lines. Those run in a copy of their folder.
#include <string.h>

#include "load/language/recipe.h"

enum { BUILD_SECONDS = 600 };

static const char *build_folder_path(BuildFolder *build_folder, Error *error) {
  if (build_folder->copy == NULL) {
    build_folder->copy = scratch_path("build_folder");
    make_folders(build_folder->copy);
    FOR_EVERY(name, list_folder(build_folder->original)) {
      const char *const path = path_join(build_folder->original, name);
      if (!words_contain(build_folder->left_out, name) && (is_file(path) || is_folder(path)) &&
          !lies_inside(build_folder->copy, absolute_path(path))) {
        copy_tree(path, path_join(build_folder->copy, name), error);
      }
    }
  }
  return build_folder->copy;
}

Program *program_of_lines(const char *name, BuildFolder *build_folder, const char *build,
                          const char *run) {
  const Toolchain *const toolchain = build_folder->toolchain;
  const Snapshot *const snapshot = toolchain->snapshot;
  Program *const program = NEW(
      Program, {.name = name,
                .impl = {.name = name, .summary = "given as command lines", .uncountable = true},
                .environment = toolchain_environment(toolchain),
                .source.snapshot = snapshot,
                .source.bytes = "",
                .build.command = build});
  program->build.recipe =
      NEW(Recipe, {.program = program,
                   .toolchain = toolchain,
                   .build_folder = build_folder,
                   .build_line = build != NULL ? snapshot_redirect_known(snapshot, build) : NULL,
                   .run_line = snapshot_redirect_known(snapshot, run)});
  return program;
}

// It runs in another folder, so the words that name files of the build folder get their whole
// paths.
static Words anchored_words(const char *line, const char *folder) {
  Words words;
  shell_split(line, &words);
  FOR_EACH(word, words) {
    const char *const path = path_join(folder, *word);
    const bool is_relative = **word != '/' && **word != '\0';
    if (is_relative && (is_file(path) || (is_folder(path) && word > words.items))) {
      *word = path;
    }
  }
  return words;
}

void build_by_lines(const Recipe *recipe, Error *error) {
  Program *const program = recipe->program;
  const char *const folder = build_folder_path(recipe->build_folder, error);
  program->build.footprint = open_footprint(recipe->toolchain, 0, REACH_ALL);
  require_execution(folder); // a shell would not say why it cannot run what is there
  if (recipe->build_line != NULL) {
    // Versions are compared, so none may keep a product that was built from another's files.
    const char *const make_flags =
        program->source.snapshot != NULL ? "MAKEFLAGS=--always-make" : "MAKEFLAGS";
    const Completion built =
        process_run(&(Command){.words = WORDS("sh", "-c", recipe->build_line),
                               .folder = folder,
                               .environment = WORDS_AND(program->environment, make_flags),
                               .seconds = BUILD_SECONDS});
    if (!succeeded(&built)) {
      program->build.error =
          trim(format("%s\n'%s' %s", built.out, recipe->build_line, describe_ending(&built)));
      return;
    }
  }
  isolate_python_imports(program, false);
  Words words = anchored_words(recipe->run_line, folder);
  if (strpbrk(recipe->run_line, "|&;<>$`") != NULL) {
    program->words = WORDS("/bin/sh", "-c", format("cd \"$0\" && %s", recipe->run_line), folder);
    return;
  }
  if (strchr(words.items[0], '=') != NULL) {
    words = words_joined(WORDS("env"), words);
  }
  const char *const first = find_program(words.items[0]);
  if (first != NULL) {
    words.items[0] = first;
    program->words = words;
    program->impl.uncountable =
        !lies_inside(first, folder) || !starts_with(file_start(first), " ELF");
  } else if (strchr(words.items[0], '/') != NULL) {
    program->build.error =
        format("'%s' names no executable file%s", recipe->run_line,
               recipe->build_line != NULL ? format(" after '%s'", recipe->build_line) : "");
  } else {
    program->impl.skipped = format("%s is not installed", words.items[0]);
  }
}
