// What kind of program a file or a folder is.
#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "load/language/recipe.h"
#include "model/finder.h"
#include "process/executable.h"

#define UNKNOWN_KIND "headroom cannot tell how to run"

static void rule_out(Program *program, const char *why) { program->impl.skipped = plain_name(why); }

// Of the languages that take the file: the first that is installed, or else the last.
static const Language *language_for(const char *path, const Toolchain *toolchain, bool plainest) {
  const Language *found = NULL;
  FOR_EACH(language, toolchain->languages) {
    if (language_takes(language, path) && !(plainest && same_text(language->name, "pypy")) &&
        (found == NULL || language_tool(found, toolchain).path == NULL)) {
      found = language;
    }
  }
  return found;
}

bool is_source(const char *path, const Toolchain *toolchain) {
  return ANY(language, toolchain->languages, language_takes(&language, path));
}

bool is_named_main(const char *path) {
  return same_text(stem_of(path), "__main__") || strcasecmp(stem_of(path), "main") == 0;
}

uint64_t open_footprint(const Toolchain *toolchain, uint64_t own_digest, Reach reach) {
  return toolchain->snapshot != NULL
             ? digest_number(snapshot_digest(toolchain->snapshot, reach), own_digest)
             : 0;
}

void choose_language(Recipe *recipe, const Language *language) {
  Program *const program = recipe->program;
  recipe->language = language;
  program->build.interpreted = language->interpreted;
  program->impl.summary = language->title;
  program->impl.language = language->name;
  program->impl.uncountable = !language->countable;
  if (language_tool(language, recipe->toolchain).path == NULL) {
    program->build.footprint = open_footprint(
        recipe->toolchain, 0, language->empty_source != NULL ? REACH_ALL : REACH_NOT_C);
    rule_out(program, language->package != NULL ? format("%s is not installed: apt-get install %s",
                                                         language->title, language->package)
                                                : format("%s is not installed: it needs %s",
                                                         language->title, language->tool));
  }
}

// A download or an archive often loses the execute bit. And a static executable starts a few
// percent faster or slower by how it lies in the page cache, so it runs from a new copy, as a build
// does.
static const char *executable_path(const char *path) {
  const char *const whole = absolute_path(path);
  const bool can_run = access(whole, X_OK) == 0;
  if (can_run && !is_statically_linked(whole)) {
    return whole;
  }
  const char *const copy = link_surroundings(whole, scratch_path("program"));
  copy_file(whole, copy);
  chmod(copy, 0700);
  return can_run && access(copy, X_OK) != 0 ? whole : copy; // the scratch folder may be `noexec`
}

// By the interpreter that it names, or else by its extension; or NULL.
static const char *language_of_script(const char *path, Words words, const Toolchain *toolchain) {
  const Words interpreter = {.items = words.items, .count = words.count - 1};
  FOR_EACH(language, toolchain->languages) {
    if (ANY(word, interpreter, same_text(basename_of(word), language->tool))) {
      return language->name;
    }
  }
  const Language *const language = language_for(path, toolchain, true);
  return language != NULL ? language->name : NULL;
}

static void take_as_it_is(Program *program, const char *path, const Toolchain *toolchain) {
  const bool native = starts_with(program->source.bytes, "\177ELF");
  const Words words =
      native ? WORDS(executable_path(path)) : script_command(path, program->source.bytes);
  const uint64_t digest = digest_bytes(0, program->source.bytes, program->source.size);
  if (words.count > 0) {
    program->impl.summary = native ? "an executable" : "a script";
  }
  program->impl.source_digest = format("%016" PRIx64, digest);
  program->impl.uncountable = program->build.interpreted = !native;
  program->build.footprint = native ? digest : open_footprint(toolchain, digest, REACH_ALL);
  const bool by_env =
      words.count > 2 && ends_with(words.items[0], "/env") && *words.items[1] != '-';
  if (words.count == 0) {
    rule_out(program, format(UNKNOWN_KIND " %s files; headroom.yaml can add a language",
                             *extension_of(path) != '\0' ? extension_of(path) : "such"));
  } else if (find_program(words.items[0]) == NULL || find_program(words.items[by_env]) == NULL) {
    rule_out(program, format("its interpreter, %s, could not be started", words.items[by_env]));
  } else {
    program->words = words;
  }
  if (!native && program->words.count > 0) {
    program->impl.language = language_of_script(path, words, toolchain);
    isolate_python_imports(program, program->source.home == NULL);
  }
}

// An entry point is a file's path or stem, or a class. Kotlin's class for main.kt is MainKt.
static bool is_entry_point(const Recipe *recipe, const char *file) {
  const char *const wanted = recipe->origin.main;
  if (ends_with(format("/%s", file), format("/%s", wanted)) ||
      (same_text(stem_of(file), wanted) && is_source(file, recipe->toolchain))) {
    return true;
  }
  const char *const dotted = format(".%s", wanted);
  if (ends_with(file, ".java")) {
    const char *const found =
        java_names(read_text(path_join(recipe->origin.root, file)), wanted).main_class;
    return found != NULL && ends_with(format(".%s", found), dotted);
  }
  return ends_with(file, ".kt") &&
         strcasecmp(format("%sKt", stem_of(file)), strrchr(dotted, '.') + 1) == 0;
}

// The higher, the more surely the program starts in this file.
static uint32_t claim_to_be_main(const Recipe *recipe, const char *file) {
  const Language *const named =
      find_named(NAMED(recipe->toolchain->languages), recipe->origin.language);
  if (recipe->origin.main != NULL && is_entry_point(recipe, file)) {
    return 4;
  }
  if (named != NULL
          ? !language_takes(named, file) && !(named->interpreted && ends_with(file, ".py"))
          : !is_source(file, recipe->toolchain)) {
    return 0;
  }
  if (is_named_main(file)) {
    return 3;
  }
  const char *const text = read_text(path_join(recipe->origin.root, file));
  return strstr(text, " main(") != NULL || strstr(text, "__main__") != NULL ? 2 : 1;
}

static void find_files(Recipe *recipe, Error *error) {
  const Origin origin = recipe->origin;
  const char *const full = path_join(origin.root, origin.path);
  if (!is_folder(full)) {
    recipe->main = origin.path;
    recipe->files = WORDS(origin.path);
    return;
  }
  const Words files = files_below(full, WORDS("*__pycache__"), error);
  uint32_t highest = 0;
  FOR_EVERY(file, files) {
    const char *const path = path_join(origin.path, file);
    const uint32_t own = claim_to_be_main(recipe, path);
    const uint32_t claim = 2 * own + (own > 0 && strchr(file, '/') == NULL);
    APPEND(recipe->files, path);
    if (claim > highest) {
      recipe->main = path;
      recipe->program->source.guessed_main = NULL;
    } else if (claim == highest && claim > 0) {
      recipe->program->source.guessed_main = recipe->main;
    }
    highest = LARGER(highest, claim);
  }
}

// NULL for a file that runs as it is. Outside a contest's package, a first line that asks for
// CPython gets it, and any other is obeyed.
static const Language *language_of(const Recipe *recipe) {
  const Origin origin = recipe->origin;
  const Languages languages = recipe->toolchain->languages;
  const char *const text = without_byte_order_mark(recipe->program->source.bytes);
  const char *const line =
      starts_with(text, "#!") ? trim(copy_text(text, strcspn(text, "\n"))) : "";
  const Language *const language = language_for(recipe->main, recipe->toolchain, origin.helper);
  const bool old_python = origin.language == NULL && strstr(line, "python2") != NULL;
  const Language *const named =
      find_named(NAMED(languages), old_python ? "python2" : origin.language);
  if (named != NULL) {
    return named;
  }
  if (language == NULL || !language->interpreted || *line == '\0' || origin.from_a_contest) {
    return language;
  }
  return ends_with(line, "env python3") || ends_with(line, "env python")
             ? find_named(NAMED(languages), "python3")
             : NULL;
}

// It may also be among the included files.
static void check_entry_point(Recipe *recipe) {
  FOR_EVERY(file, recipe->files) {
    if (is_entry_point(recipe, file)) {
      recipe->main = file;
      return;
    }
  }
  recipe->program->build.error = format("it has no entry point '%s'", recipe->origin.main);
}

// What a folder holds, but for sources that are compiled; and all that is included.
static void note_data_files(const Recipe *recipe, const Language *language, Words included) {
  const Origin origin = recipe->origin;
  const char *const folder = path_join(origin.root, origin.path);
  if (!is_folder(folder)) {
    return;
  }
  recipe->program->source.home = absolute_path(folder);
  FOR_EVERY(file, recipe->files) {
    const char *const name = file + strlen(path_join(origin.path, ""));
    if (words_contain(included, name) || language == NULL || language->interpreted ||
        !language_takes(language, file)) {
      APPEND(recipe->program->source.data_files, name);
    }
  }
}

// Its answers are always checked against another kernel's, so it may be tried past the problem's N.
static void make_kernel(Program *program) {
  program->part = PART_KERNEL;
  program->chooses_passes = true;
  program->impl.max_length = LONGEST_INPUT;
}

Program *program_of_origin(const char *name, Origin origin, const Toolchain *toolchain,
                           Error *error) {
  Program *const program = NEW(Program, {.name = name,
                                         .impl = {.name = name, .summary = "unknown"},
                                         .environment = toolchain_environment(toolchain),
                                         .source.snapshot = toolchain->snapshot,
                                         .source.bytes = ""});
  Recipe *const recipe =
      NEW(Recipe, {.program = program, .given = origin, .origin = origin, .toolchain = toolchain});
  find_files(recipe, error);
  if (recipe->main == NULL || !check_readable(path_join(origin.root, recipe->main), error)) {
    program->build.footprint = open_footprint(toolchain, 0, REACH_NOT_C);
    rule_out(program, "its folder holds no source in a language that headroom knows");
    return program;
  }
  program->source.bytes = read_bytes(path_join(origin.root, recipe->main), &program->source.size);
  const Language *const language = language_of(recipe);
  const Words included = add_included_files(recipe, language, error);
  if (origin.main != NULL) {
    check_entry_point(recipe);
  }
  note_data_files(recipe, language, included);
  const char *const main_path = path_join(recipe->origin.root, recipe->main);
  program->source.main_file = language != NULL ? absolute_path(main_path) : NULL;
  if (language != NULL) {
    program->build.recipe = recipe;
    choose_language(recipe, language);
    if (toolchain->builds_kernels && language->empty_source != NULL) {
      make_kernel(program);
    }
  } else if (program->build.error == NULL) {
    take_as_it_is(program, main_path, toolchain);
  }
  return program;
}

Program *program_in_version(const Program *program, Snapshot *commit, const char *main_file,
                            Error *error) {
  const Recipe *const recipe = program->build.recipe;
  Origin origin = recipe->given;
  origin.root = format("%s%s", commit->root, absolute_path(origin.root) + strlen(commit->top));
  origin.includes = snapshot_redirect_all(commit, origin.includes);
  if (main_file != NULL) {
    origin.root = commit->root;
    origin.path = main_file;
  }
  Program *const moved =
      program_of_origin(program->name, origin, toolchain_at(recipe->toolchain, commit), error);
  moved->impl.expected = program->impl.expected;
  moved->impl.limits = program->impl.limits;
  moved->tolerance = program->tolerance;
  if (program->source.surroundings != NULL) {
    moved->source.surroundings =
        format("%s%s", commit->root, program->source.surroundings + strlen(commit->top));
  }
  return moved;
}

bool check_built(const char *title, const Program *program, Error *error) {
  enum { SHOWN_BYTES = 3000 };
  if (program_skipped(program) != NULL) {
    set_error(error, "%s is skipped: %s", title, program_skipped(program));
  } else if (program->build.error != NULL) {
    set_error(error, "%s does not build:\n%s", title, shorten(program->build.error, SHOWN_BYTES));
  }
  return !has_error(error);
}

const char *first_complaint(const char *output) {
  const Words lines = split(output, "\n");
  FOR_EVERY(line, lines) {
    if (strcasestr(line, "error") != NULL || strstr(line, "Fatal:") != NULL) {
      return printable(line);
    }
  }
  return lines.count > 0 ? printable(lines.items[0]) : "";
}

const Program *renamed_program(const Program *program, const char *name) {
  // One that has yet to be built gets its command through its recipe.
  Recipe *const recipe = program->build.recipe;
  Program *const renamed = recipe != NULL ? recipe->program : NEW(Program, *program);
  renamed->name = name;
  return renamed;
}

Program *program_of_file(const char *name, const char *path, const Toolchain *toolchain,
                         Error *error) {
  if (!check_readable(path, error) || (!is_folder(path) && !is_file(path))) {
    return set_error(error, "%s is not a file", path);
  }
  const Origin origin = {.root = *path == '/' ? "/" : ".", .path = path};
  Program *const program = program_of_origin(name, origin, toolchain, error);
  if (is_folder(path) && program->build.recipe == NULL && program->impl.skipped != NULL) {
    return set_error(error, "%s is not a file, nor a folder of sources", path);
  }
  if (program->impl.skipped != NULL && starts_with(program->impl.skipped, UNKNOWN_KIND)) {
    Words titles = {0};
    FOR_EACH(language, toolchain->languages) {
      const int length = (int)strcspn(language->extensions, " ");
      APPEND(titles, format("%s (%.*s)", language->title, length, language->extensions));
    }
    return set_error(
        error,
        "cannot tell how to run %s: expected %s, a Linux executable, or a script whose first "
        "line starts with #!",
        path, join(titles, ", "));
  }
  return check_built(name, program, error) ? program : NULL;
}
