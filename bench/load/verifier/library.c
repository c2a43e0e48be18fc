// Finding a library's test programs.
#include "load/verifier/library.h"

#include <string.h>

#define TEST_MARK ".test."
#define SOURCE_EXTENSIONS                                                                        \
  CPP_EXTENSIONS " .py .java .kt .rs .go .pas .cs .fs .nim .hs .rb .d .js .ts .jl .ml .cr .zig " \
                 ".swift .scala .lua .pl .php .dart .lisp .f90 .awk .sh .bash"

enum { SEARCH_DEPTH = 16, MOST_SOURCE_BYTES = 1 << 22 };

bool has_verifier_folder(const char *top) {
  return is_folder(path_join(top, VERIFY_HELPER_FOLDER)) ||
         is_folder(path_join(top, COMPETITIVE_VERIFIER_FOLDER));
}

static bool is_repository(const char *folder) { return path_exists(path_join(folder, ".git")); }

const char *library_top(const char *path) {
  const char *const start = absolute_path(is_folder(path) ? path : parent_folder(path));
  for (const char *folder = start; !same_text(folder, "/"); folder = parent_folder(folder)) {
    if (has_verifier_folder(folder) || is_repository(folder)) {
      return folder;
    }
  }
  return !is_folder(path) && lies_inside(start, absolute_path(".")) ? absolute_path(".") : start;
}

static bool is_named_as_test(const Library *library, const char *path) {
  return strstr(basename_of(path), TEST_MARK) != NULL || ends_with(path, "_test.java") ||
         ends_with(path, "_test.nim") ||
         ANY(suffix, library->settings.test_suffixes, ends_with(path, suffix));
}

static bool may_be_test(const Library *library, const char *path) {
  return has_extension(path, SOURCE_EXTENSIONS) ||
         (is_named_as_test(library, path) && may_be_code(path) &&
          !has_extension(path, ".json .yml .yaml .txt"));
}

// Another repository's tests are not this one's, and a package's solutions are no tests.
static bool is_searched(const char *folder) {
  const char *const name = basename_of(folder);
  const Words signs =
      WORDS(".git", VERIFY_HELPER_FOLDER, COMPETITIVE_VERIFIER_FOLDER, "CMakeCache.txt",
            "CACHEDIR.TAG", "problem.yaml", "problem.xml", "info.toml");
  return *name != '.' && !words_contain(WORDS("node_modules", "__MACOSX", "__pycache__"), name) &&
         !ANY(sign, signs, path_exists(path_join(folder, sign)));
}

// NOLINTNEXTLINE(misc-no-recursion): SEARCH_DEPTH deep at most.
static void add_files(Words *files, Library *library, const char *part, size_t depth) {
  const char *const top = library->root;
  FOR_EVERY(name, list_folder(path_join(top, part))) {
    const char *const file = *part != '\0' ? path_join(part, name) : name;
    const char *const path = path_join(top, file);
    if (!is_folder(path)) {
      APPEND(*files, file);
    } else if (depth < SEARCH_DEPTH && !is_link(path) && is_searched(path)) {
      add_files(files, library, file, depth + 1);
    } else if (*name != '.' && !is_link(path) && !is_repository(path) &&
               has_verifier_folder(path)) {
      APPEND(library->inner_tops, path);
    }
  }
}

static bool lies_in_searched_folders(const char *path, const char *start) {
  for (const char *folder = parent_folder(path); !same_text(folder, start);
       folder = parent_folder(folder)) {
    if (!is_searched(folder)) {
      return false;
    }
  }
  return true;
}

static Words files_of(Library *library, const char *part, const Snapshot *commit) {
  const char *const root = library->root;
  const char *const start = *part != '\0' ? path_join(root, part) : root;
  if (is_file(path_join(root, part))) {
    return WORDS(part);
  }
  Words files = {0};
  if (commit == NULL) {
    add_files(&files, library, part, 0);
    return files;
  }
  // Its folder may have gained files that are not the commit's.
  FOR_EVERY(file, commit->files) {
    const char *const path = path_join(commit->root, file);
    if (lies_inside(path, start) && !same_text(path, start) && may_be_test(library, path) &&
        lies_in_searched_folders(path, start)) {
      APPEND(files, path + strlen(root) + 1);
    }
  }
  words_sort(files);
  return files;
}

static const char *source_of(const Library *library, const char *file) {
  const char *const path = path_join(library->root, file);
  return *basename_of(file) != '.' && is_readable_file(path) && file_size(path) <= MOST_SOURCE_BYTES
             ? read_text(path)
             : "";
}

static TestProgram read_test(const Library *library, const char *file) {
  const char *const text = source_of(library, file);
  TestProgram test = {.path = file, .attributes = attributes_in_comments(text)};
  if (!names_cases(&test.attributes) && library->settings.reads_macros &&
      has_extension(file, CPP_EXTENSIONS)) {
    const Attributes comments = test.attributes;
    test.attributes = attributes_in_macros(text);
    APPEND_ALL(test.attributes.all, comments.all);
  }
  test.is_marked =
      is_named_as_test(library, file) ||
      (test.attributes.in_comments && attribute_of(&test.attributes, "PROBLEM") == NULL);
  return test;
}

// verification-helper goes by a file's name, but for Rust. A contestant's solution may well have a
// macro PROBLEM.
static bool counts_as_test(const Library *library, const TestProgram *test) {
  const Attributes *const attributes = &test->attributes;
  if (is_named_as_test(library, test->path) || attributes->names_competitive_verifier) {
    return true;
  }
  const bool by_name_only = is_folder(path_join(library->root, VERIFY_HELPER_FOLDER)) &&
                            !is_folder(path_join(library->root, COMPETITIVE_VERIFIER_FOLDER));
  if (attributes->in_comments) {
    return !by_name_only || ends_with(test->path, ".rs");
  }
  const char *const url = attribute_of(attributes, "PROBLEM");
  return !by_name_only &&
         (url != NULL ? strstr(url, "://") != NULL : has_verifier_folder(library->root));
}

static bool is_left_out(const Library *library, const TestProgram *test) {
  return has_extension(test->path, CPP_EXTENSIONS)
             ? environments_of(&library->settings, &test->attributes).count == 0
             : attribute_of(&test->attributes, "IGNORE") != NULL;
}

static void drop_idle_tests(Library *library) {
  TestPrograms run = {0};
  Words ignored = {0};
  Words nameless = {0};
  FOR_EACH(test, library->tests) {
    if (is_left_out(library, test)) {
      APPEND(ignored, plain_name(test->path));
    } else if (names_cases(&test->attributes)) {
      APPEND(run, *test);
    } else if (has_extension(test->path, CPP_EXTENSIONS " .py") &&
               attribute_of(&test->attributes, "UNITTEST") == NULL) {
      test->why_not_run = "it names no PROBLEM, and is not STANDALONE";
      APPEND(test->attributes.all, (Attribute){.name = "STANDALONE", .value = ""});
      APPEND(run, *test);
    } else {
      APPEND(nameless, plain_name(test->path));
    }
  }
  library->tests = run;
  note_names(&library->notes, "These tests ask to be ignored", ignored);
  note_names(&library->notes,
             "These tests have no PROBLEM, LOCALCASE or STANDALONE, and are not run", nameless);
}

static void find_test_programs(Library *library, Words files) {
  FOR_EVERY(file, files) {
    if (!may_be_test(library, file)) {
      continue;
    }
    const TestProgram test = read_test(library, file);
    const bool says_something =
        names_cases(&test.attributes) || attribute_of(&test.attributes, "UNITTEST") != NULL;
    if ((says_something || is_named_as_test(library, file)) && counts_as_test(library, &test)) {
      APPEND(library->tests, test);
    }
  }
  // Other tools name their tests with .test. too.
  if (!has_verifier_folder(library->root) &&
      !ANY(test, library->tests, names_cases(&test.attributes))) {
    library->tests = (TestPrograms){0};
  }
  settle_macros(library);
  drop_idle_tests(library);
}

typedef struct KnownLibrary {
  const char *name; // its root, and the part
  const Library *library;
} KnownLibrary;

const Library *read_library(const char *top, const char *part, const Snapshot *commit) {
  static LIST_OF(KnownLibrary) known;
  const char *const root =
      commit != NULL ? format("%s%s", commit->root, top + strlen(commit->top)) : top;
  const char *const name = format("%s\n%s", root, part);
  const KnownLibrary *const found = find_named(NAMED(known), name);
  if (found != NULL) {
    return found->library;
  }
  Library *const library = NEW(Library, {.root = root});
  library->settings = read_verifier_settings(root, &library->error);
  find_test_programs(library, files_of(library, part, commit));
  library->problems = group_by_problem(library, top, part);
  APPEND(known, (KnownLibrary){.name = name, .library = library});
  return library;
}
