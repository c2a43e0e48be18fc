// A folder that holds problems: a contest, or a library's repository.
#include <string.h>
#include <sys/stat.h>

#include "package/contents.h"

enum { SEARCH_DEPTH = 8 };

static bool holds(const char *folder, const char *name) {
  return is_file(path_join(folder, name)) || is_folder(path_join(folder, name));
}

static bool is_surely_a_problem(const char *folder) {
  return holds(folder, "problem.yaml") || holds(folder, "problem.xml") ||
         is_folder(path_join(folder, "solutions")) ||
         (is_folder(path_join(folder, "submissions")) && is_folder(path_join(folder, "data")));
}

static bool holds_inputs(const char *folder) {
  return ANY(name, list_folder(folder),
             *name != '.' && is_file(path_join(folder, name)) &&
                 is_named_as_input(path_join(basename_of(folder), name)));
}

// Every part of the plain layout is optional, so one with few of them is known by its tests.
static bool looks_like_a_problem(const char *folder, const Toolchain *toolchain) {
  const Words names = list_folder(folder);
  const char *const tests = path_join(folder, "tests");
  const bool has_code = holds(folder, OWN_SETTINGS) || ANY(name, names, is_source(name, toolchain));
  return holds_inputs(tests) ||
         (has_code && (holds_inputs(folder) || is_folder(path_join(folder, "generators")) ||
                       ANY(name, names, starts_with(name, "gen") && is_source(name, toolchain)) ||
                       ANY(name, list_folder(tests), holds_inputs(path_join(tests, name)))));
}

// It has solutions/, and nothing to run them on: as a contest may have, for its editorial.
static bool has_only_solutions(const char *folder, const Toolchain *toolchain) {
  return !holds(folder, "problem.yaml") && !holds(folder, "problem.xml") &&
         !holds(folder, "data") && !holds(folder, "generators") && !holds(folder, "tests") &&
         !looks_like_a_problem(folder, toolchain);
}

static bool is_link(const char *path) {
  struct stat status;
  return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

// Paths from `top`. A link is taken if it is a problem, and is not searched.
// NOLINTNEXTLINE(misc-no-recursion): SEARCH_DEPTH deep at most.
static Words problems_below(const char *top, const char *prefix, size_t depth,
                            const Toolchain *toolchain) {
  Words found = {0};
  const char *const folder = path_join(top, prefix);
  FOR_EVERY(name, depth < SEARCH_DEPTH ? list_folder(folder) : (Words){0}) {
    const char *const path = path_join(folder, name);
    const char *const own = format("%s%s", prefix, name);
    if (*name == '.' || words_contain(WORDS("__MACOSX", "node_modules", "solutions"), name) ||
        !is_folder(path) || holds(path, "CMakeCache.txt")) {
      continue;
    }
    const bool sure = is_surely_a_problem(path) && !has_only_solutions(path, toolchain);
    const Words below = sure || is_link(path)
                            ? (Words){0}
                            : problems_below(top, path_join(own, ""), depth + 1, toolchain);
    APPEND_ALL(found, below);
    if (below.count == 0 && (is_surely_a_problem(path) || (looks_like_a_problem(path, toolchain) &&
                                                           !same_text(name, "tests")))) {
      APPEND(found, own);
    }
  }
  return found;
}

Words problems_in(const char *folder) {
  const Toolchain *const toolchain = new_toolchain(NULL);
  if (!is_folder(folder) ||
      (is_surely_a_problem(folder) && !has_only_solutions(folder, toolchain))) {
    return (Words){0};
  }
  Words found = problems_below(folder, "", 0, toolchain);
  if (looks_like_a_problem(folder, toolchain) &&
      !ANY(each, found, is_surely_a_problem(path_join(folder, each)))) {
    return (Words){0};
  }
  // Beside unpacked problems, a zip is more likely a copy of them.
  if (found.count == 0 && !holds(folder, "solutions")) {
    found = FILTER(Words, name, list_folder(folder), *name != '.' && ends_with(name, ".zip"));
  }
  return MAP(Words, each, found, path_join(folder, each));
}
