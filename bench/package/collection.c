// A folder that holds problems: a contest, or a library's repository. Every part of the plain
// layout is optional, so a problem is known by having both solutions and something to run them on.
#include <string.h>
#include <strings.h>

#include "package/contents.h"

enum { SEARCH_DEPTH = 8, TESTS_DEPTH = 4 };

typedef struct ProblemFolders {
  Words whole;
  Words partial; // meant as problems, by the look of them, though they lack a part
} ProblemFolders;

static bool holds(const char *folder, const char *name) {
  return is_file(path_join(folder, name)) || is_folder(path_join(folder, name));
}

static bool is_package(const char *folder) {
  return holds(folder, "problem.yaml") || holds(folder, "problem.xml") ||
         is_library_checker(folder) ||
         (holds(folder, "submissions") &&
          (holds(folder, "data") || holds(folder, BAPCTOOLS_RULES)));
}

static bool is_searched(const char *folder, const char *name) {
  const char *const path = path_join(folder, name);
  return *name != '.' && !words_contain(WORDS("__MACOSX", "node_modules", "solutions"), name) &&
         is_folder(path) && !holds(path, "CMakeCache.txt");
}

static bool is_generator(const char *name) { return strncasecmp(name, "gen", strlen("gen")) == 0; }

// It is not parsed, so that a mistake in it is reported as that problem's.
static bool settings_mention(const char *folder, const char *key) {
  const char *const path = path_join(folder, OWN_SETTINGS);
  return is_file(path) && check_readable(path, &(Error){0}) && strstr(read_text(path), key) != NULL;
}

static bool has_solutions(const char *folder, const Toolchain *toolchain) {
  const Words helpers = WORDS("check", "checker", "validator", "validate");
  return holds(folder, "solutions") ||
         ANY(name, list_folder(folder),
             (is_source(name, toolchain) || ends_with(name, ".sh")) && !is_generator(name) &&
                 !words_contain(helpers, stem_of(name))) ||
         settings_mention(folder, "solutions:");
}

// Outside the folders that are `taken`. Polygon's 01 has no mark but the 01.a beside it.
// NOLINTNEXTLINE(misc-no-recursion): `depth` deep at most.
static bool has_inputs(const char *folder, Words taken, size_t depth, bool with_answers) {
  bool found = false;
  FOR_EVERY(name, list_folder(folder)) {
    const char *const path = path_join(folder, name);
    if (!found && *name != '.' && is_file(path)) {
      found = holds(folder, format("%s.a", name)) ||
              (is_named_as_input(path_join(basename_of(folder), name)) &&
               (!with_answers || ANY(end, WORDS(".ans", ".out", ".ok"),
                                     holds(folder, format("%s%s", stem_of(name), end)))));
    } else if (!found && depth > 0 && is_searched(folder, name) && !words_contain(taken, path)) {
      found = has_inputs(path, taken, depth - 1, with_answers);
    }
  }
  return found;
}

static bool has_cases(const char *folder, const Toolchain *toolchain) {
  return holds(folder, "generators") || has_inputs(folder, (Words){0}, TESTS_DEPTH, false) ||
         ANY(name, list_folder(folder), is_generator(name) && is_source(name, toolchain)) ||
         settings_mention(folder, "generators:");
}

// Another tool's folder of generators or of solutions may hold inputs too, and is no problem.
static bool is_part(const char *folder, const char *path) {
  const char *const name = split(path + strlen(folder), "/").items[0];
  return is_generator(name) ||
         words_contain(split_blanks("sol sols solution submissions prog src files test tests "
                                    "testdata att public grader checker"),
                       name);
}

// A problem may keep an old copy of itself, and a contest a template beside a scratch input. What
// tells them apart is whether it has answered tests of its own.
// NOLINTNEXTLINE(misc-no-recursion): SEARCH_DEPTH deep at most.
static ProblemFolders search_folder(const char *folder, size_t depth, const Toolchain *toolchain) {
  if (is_package(folder)) {
    return (ProblemFolders){.whole = WORDS(folder)};
  }
  ProblemFolders below = {0};
  FOR_EVERY(name, depth < SEARCH_DEPTH && (depth == 0 || !is_link(folder)) ? list_folder(folder)
                                                                           : (Words){0}) {
    const ProblemFolders own = is_searched(folder, name)
                                   ? search_folder(path_join(folder, name), depth + 1, toolchain)
                                   : (ProblemFolders){0};
    APPEND_ALL(below.whole, own.whole);
    APPEND_ALL(below.partial, own.partial);
  }
  const bool solves = has_solutions(folder, toolchain);
  const bool is_whole =
      solves &&
      (below.whole.count == 0
           ? has_cases(folder, toolchain)
           : holds(folder, "generators") ||
                 has_inputs(folder, words_joined(below.whole, below.partial), TESTS_DEPTH, true));
  if (is_whole) {
    return (ProblemFolders){.whole = WORDS(folder)};
  }
  if (!ANY(path, below.whole, !is_part(folder, path)) && foreign_sign(folder) != NULL) {
    return (ProblemFolders){.partial = WORDS(folder)};
  }
  const bool is_partial =
      holds(folder, "solutions") || has_inputs(path_join(folder, "tests"), (Words){0}, 0, false);
  return is_partial && below.whole.count == 0 ? (ProblemFolders){.partial = WORDS(folder)} : below;
}

static bool is_zipped_problem(const char *path, const Toolchain *toolchain) {
  const char *const folder = unpack_archive(path, &(Words){0}, &(Error){0});
  const bool is_one = folder != NULL && search_folder(folder, 0, toolchain).whole.count > 0;
  if (folder != NULL) {
    remove_tree(folder);
  }
  return is_one;
}

Words problems_in(const char *folder) {
  const Toolchain *const toolchain = new_toolchain(NULL);
  const ProblemFolders found =
      is_folder(folder) ? search_folder(folder, 0, toolchain) : (ProblemFolders){0};
  Words paths = words_joined(found.whole, found.partial);
  if (!is_folder(folder) || words_contain(paths, folder)) {
    return (Words){0};
  }
  // One that lies beside its unpacked folder is a copy of that.
  FOR_EVERY(name, list_folder(folder)) {
    const char *const path = path_join(folder, name);
    if (*name != '.' && ends_with(name, ".zip") && !holds(folder, stem_of(name)) &&
        is_zipped_problem(path, toolchain)) {
      APPEND(paths, path);
    }
  }
  words_sort(paths);
  return paths;
}
