#include "load/language/reach.h"

#include <limits.h>
#include <string.h>

#include "base/digest_map.h"
#include "load/language/compilation.h"
#include "model/finder.h"
#include "model/identity.h"

#define BUILD_FILES ".toml .lock .mod .sum .gradle .kts .xml .cfg .nims .csproj"

// Where the files of one program are looked for.
typedef struct ReachSearch {
  const Snapshot *snapshot;
  const char *root; // without links
  Words files;      // of the version
  bool is_python;
  Words folders; // for headers, absolute
  uint64_t digest;
} ReachSearch;

typedef struct ReachedFile {
  uint64_t digest;
  Words reached; // by its own text
} ReachedFile;

// NULL unless it is a file of the version. A link keeps its place, where a compiler looks for more.
static const char *file_in_version(const ReachSearch *search, const char *path) {
  char real[PATH_MAX];
  if (!is_readable_file(path) || realpath(parent_folder(path), real) == NULL ||
      !lies_inside(real, search->root)) {
    return NULL;
  }
  const char *const whole = path_join(real, basename_of(path));
  const bool is_shared =
      ANY(each, search->snapshot->untracked, lies_inside(whole, path_join(search->root, each)));
  return is_shared ? NULL : whole + strlen(search->root) + 1;
}

static Words all_code(const ReachSearch *search) {
  return FILTER(Words, file, search->files, may_be_code(file));
}

static void add_headers_named(Words *reached, const ReachSearch *search, const char *beside,
                              const char *name) {
  FOR_EVERY(folder, WORDS_AND(search->folders, beside)) {
    const char *const file = file_in_version(search, *name == '/' ? name : path_join(folder, name));
    if (file != NULL) {
      words_add_once(reached, file);
    }
  }
}

// Where it has one that names a file, or NULL. A comment may stand before it.
static const char *find_inclusion(const char *line) {
  for (const char *sign = strchr(line, '#'); sign != NULL; sign = strchr(sign + 1, '#')) {
    const char *const word = sign + 1 + strspn(sign + 1, " \t");
    if (starts_with(word, "include") || starts_with(word, "import") || starts_with(word, "embed")) {
      return sign;
    }
  }
  return strstr(line, "__has_include");
}

// One that is named by a macro may be any file.
static Words included_files(const ReachSearch *search, const char *file, const char *text) {
  Words reached = {0};
  const char *const beside = parent_folder(path_join(search->root, file));
  FOR_EVERY(line, split_lines(replace_all(replace_all(text, "\\\r\n", ""), "\\\n", ""))) {
    const char *const inclusion = find_inclusion(line);
    const char *start = inclusion != NULL ? strpbrk(inclusion, "\"<") : NULL;
    if (start == NULL && inclusion != NULL && *inclusion == '#' && *trim(line) != '/' &&
        *trim(line) != '*') {
      return all_code(search);
    }
    while (start != NULL) {
      const size_t length = strcspn(start + 1, "\">");
      add_headers_named(&reached, search, beside, copy_text(start + 1, length));
      start = start[length + 1] != '\0' ? strpbrk(start + length + 2, "\"<") : NULL;
    }
  }
  return reached;
}

// Every word of its import statements, which may go on in brackets or after a backslash.
static Words imported_names(const char *text) {
  Words names = {0};
  bool goes_on = false;
  bool in_brackets = false;
  FOR_EVERY(whole_line, split_lines(text)) {
    const char *const line = trim(copy_text(whole_line, strcspn(whole_line, "#")));
    const Words words = split(whole_line, " \t.,;:()#*\\");
    if (goes_on || words_contain(words, "import") ||
        (words.count > 0 && same_text(words.items[0], "from"))) {
      APPEND_ALL(names, words);
      in_brackets = (in_brackets || strchr(line, '(') != NULL) && strchr(line, ')') == NULL;
      goes_on = in_brackets || ends_with(line, "\\");
    }
  }
  return names;
}

// A program may add any folder to its path, so a module is known by its name alone.
static bool may_be_imported(const char *candidate, const char *importer, Words names) {
  const char *const package = parent_folder(candidate);
  if (same_text(basename_of(candidate), "__init__.py")) {
    return words_contain(names, basename_of(package)) ||
           starts_with(importer, path_join(package, ""));
  }
  return words_contain(names, stem_of(candidate));
}

// It may be data that the program opens.
static bool is_named_in(const char *text, const char *file) {
  return strstr(text, basename_of(file)) != NULL && !has_extension(file, ".md .c .cpp .h .hpp");
}

static Words imported_files(const ReachSearch *search, const char *file, const char *text) {
  if (ANY(sign, WORDS("importlib", "__import__", "runpy", "exec("), strstr(text, sign) != NULL)) {
    return all_code(search);
  }
  const Words names = imported_names(text);
  // In a package, * may load modules that only its __all__ names.
  const bool takes_all =
      strstr(text, "__all__") != NULL && same_text(basename_of(file), "__init__.py");
  Words reached = {0};
  FOR_EVERY(other, search->files) {
    const bool is_module = ends_with(other, ".py");
    const bool is_listed =
        is_module && takes_all && same_text(parent_folder(other), parent_folder(file));
    if (is_listed || (is_module ? may_be_imported(other, file, names) : is_named_in(text, other))) {
      APPEND(reached, other);
    }
  }
  return reached;
}

// The tests of a library share most of their files, so each is read once.
static ReachedFile source_file(const ReachSearch *search, const char *file) {
  static LIST_OF(ReachedFile) known;
  static DigestMap places;
  const uint64_t key = digest_text(search->digest, file);
  uint64_t place;
  if (map_find(&places, key, &place)) {
    return known.items[place];
  }
  const char *const path = path_join(search->root, file);
  const bool is_readable = is_readable_file(path);
  ReachedFile own = {.digest = is_readable ? digest_file(0, path) : 0};
  Arena temporary;
  arena_begin(&temporary);
  if (is_readable && !search->is_python) {
    own.reached = included_files(search, file, read_text(path));
  } else if (is_readable && ends_with(file, ".py")) {
    own.reached = imported_files(search, file, read_text(path));
  }
  own.reached = words_kept_in(temporary.outer, own.reached);
  arena_end(&temporary);
  map_put(&places, key, known.count);
  APPEND(known, own);
  return own;
}

// The values of a compiler's option, whether or not they are joined to it.
static Words values_of(Words flags, const char *option) {
  Words values = {0};
  for (size_t i = 0; i < flags.count; i++) {
    if (same_text(flags.items[i], option) && i + 1 < flags.count) {
      APPEND(values, flags.items[i + 1]);
    } else if (starts_with(flags.items[i], option)) {
      APPEND(values, flags.items[i] + strlen(option));
    }
  }
  return values;
}

static Words flags_of_all_builds(const Program *program) {
  Words flags = flags_of(program->build.recipe);
  FOR_EVERY(build, program->other_builds) {
    APPEND_ALL(flags, flags_of(build->build.recipe));
  }
  return flags;
}

static ReachSearch search_of(const Program *program) {
  const Snapshot *const snapshot = program->source.snapshot;
  const Recipe *const recipe = program->build.recipe;
  ReachSearch search = {
      .snapshot = snapshot, .root = absolute_path(snapshot->root), .files = snapshot->files};
  if (recipe != NULL && recipe->language != NULL) {
    Words folders = words_joined(recipe->given.includes, recipe->toolchain->includes);
    FOR_EVERY(option, WORDS("-I", "-iquote", "-isystem", "-idirafter")) {
      APPEND_ALL(folders, values_of(flags_of_all_builds(program), option));
    }
    FOR_EVERY(name, WORDS("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH")) {
      APPEND_ALL(folders, split(snapshot_redirect(snapshot, setting_of(name)), ":"));
    }
    search.folders = whole_paths(absolute_path(recipe->given.root), folders);
    search.is_python = ends_with(recipe->main, ".py");
  }
  search.digest = digest_words(digest_text(search.is_python, search.root), search.folders);
  return search;
}

static Words first_files(const ReachSearch *search, const Program *program) {
  const Recipe *const recipe = program->build.recipe;
  const Words flags = flags_of_all_builds(program);
  Words files = {0};
  const char *const root = absolute_path(recipe->given.root);
  const char *const own = path_join(root, recipe->given.path);
  const Words paths =
      is_folder(own) ? whole_paths(own, files_below(own, (Words){0}, &(Error){0})) : WORDS(own);
  FOR_EVERY(path, paths) {
    add_headers_named(&files, search, root, path);
  }
  FOR_EVERY(name, words_joined(values_of(flags, "-include"), values_of(flags, "-imacros"))) {
    add_headers_named(&files, search, root, name);
  }
  if (program->source.surroundings != NULL && !search->is_python) {
    APPEND_ALL(files, FILTER(Words, file, search->files, is_named_in(program->source.bytes, file)));
  }
  return files;
}

// In a language whose imports are not read here, that is every file of that language.
static Words files_of_its_language(const ReachSearch *search, const Program *program) {
  const char *const main =
      program->source.main_file != NULL ? program->source.main_file : program->name;
  const char *const extensions = format("%s " BUILD_FILES, extension_of(main));
  return FILTER(Words, file, search->files, has_extension(file, extensions));
}

static bool has_readable_imports(const Program *program) {
  const Recipe *const recipe = program->build.recipe;
  return recipe != NULL && recipe->language != NULL &&
         (recipe->language->empty_source != NULL || ends_with(recipe->main, ".py"));
}

static Words follow_imports(const ReachSearch *search, const Program *program) {
  if (!has_readable_imports(program)) {
    return files_of_its_language(search, program);
  }
  Words files = first_files(search, program);
  DigestMap seen = {0};
  FOR_EVERY(file, files) {
    map_put(&seen, digest_text(0, file), true);
  }
  for (size_t i = 0; i < files.count; i++) {
    FOR_EVERY(other, source_file(search, files.items[i]).reached) {
      if (!map_find(&seen, digest_text(0, other), &(uint64_t){0})) {
        map_put(&seen, digest_text(0, other), true);
        APPEND(files, other);
      }
    }
  }
  map_free(&seen);
  return files;
}

Words reached_files(const Program *program) {
  if (program->source.snapshot == NULL) {
    return (Words){0};
  }
  const ReachSearch search = search_of(program);
  return follow_imports(&search, program);
}

Words shared_files(const Task *task, const Program *program) {
  const Snapshot *const snapshot = program->source.snapshot;
  if (snapshot == NULL || program->source.main_file == NULL ||
      (task->library == NULL && (task->folder == NULL || !has_readable_imports(program)))) {
    return (Words){0};
  }
  const char *const own = task->library != NULL ? program->source.main_file : task->folder;
  const char *const root = absolute_path(snapshot->root);
  return FILTER(Words, file, reached_files(program), !lies_inside(path_join(root, file), own));
}

uint64_t digest_sources(const Program *program) {
  const ReachSearch search = search_of(program);
  uint64_t digest = 1;
  FOR_EVERY(file, follow_imports(&search, program)) {
    digest = digest_number(digest_text(digest, file), source_file(&search, file).digest);
  }
  FOR_EVERY(build, builds_of(program)) {
    const Recipe *const recipe = build->build.recipe;
    if (recipe != NULL && recipe->language != NULL) {
      const Language *const language = recipe->language;
      const Words facts = WORDS(language_tool(language, recipe->toolchain).name,
                                language->build != NULL ? language->build : "", language->run);
      const Words options = words_joined(words_joined(flags_of(recipe), defines_of(recipe)),
                                         recipe->toolchain->includes);
      digest = digest_text(
          digest, snapshot_hide_root(search.snapshot, shell_command(words_joined(facts, options))));
    }
  }
  return digest;
}
