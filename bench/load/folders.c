// A folder that holds problems: a contest, or a library's repository. Every part of the plain
// layout is optional, so a problem is known by having both solutions and something to run them on.
#include <string.h>
#include <strings.h>

#include "load/folders.h"
#include "load/foreign.h"
#include "load/library_checker/library_checker.h"

enum { SEARCH_DEPTH = 8, TESTS_DEPTH = 4 };

typedef struct ProblemFolders {
  Words whole;
  Words partial; // meant as problems, by the look of them, though they lack a part
  Words helpers; // these have the parts of a problem, but are a contest's tools or their examples
} ProblemFolders;

static bool holds(const char *folder, const char *name) {
  return is_file(path_join(folder, name)) || is_folder(path_join(folder, name));
}

bool is_package(const char *folder) {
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

// The programs at its top that a plain folder would take for solutions.
static Words loose_solutions(const char *folder, const Toolchain *toolchain) {
  const Words helpers = WORDS("check", "checker", "validator", "validate");
  Words found = {0};
  FOR_EVERY(name, list_folder(folder)) {
    const bool runs = is_source(name, toolchain) || ends_with(name, ".sh");
    if (runs && !is_generator(name) && !words_contain(helpers, stem_of(name))) {
      APPEND(found, name);
    }
  }
  return found;
}

// Many a project has a folder of that name for something else.
static bool has_kernels(const char *folder, const Toolchain *toolchain) {
  const char *const kernels = path_join(folder, KERNELS_FOLDER);
  FOR_EVERY(name, list_folder(kernels)) {
    const char *const path = path_join(kernels, name);
    if (is_source(name, toolchain) && is_readable_file(path) &&
        strstr(read_text(path), "headroom") != NULL) {
      return true;
    }
  }
  return false;
}

static bool has_solutions(const char *folder, const Toolchain *toolchain) {
  return holds(folder, "solutions") || has_kernels(folder, toolchain) ||
         loose_solutions(folder, toolchain).count > 0 || settings_mention(folder, "solutions:");
}

// Polygon's 01 has no mark but the 01.a beside it.
static bool is_input(const char *folder, const char *name, bool with_answer) {
  if (holds(folder, format("%s.a", name))) {
    return true;
  }
  if (!is_named_as_input(path_join(basename_of(folder), name))) {
    return false;
  }
  const Words ends = WORDS(".ans", ".out", ".ok");
  return !with_answer || ANY(end, ends, holds(folder, format("%s%s", stem_of(name), end)));
}

// Outside the folders that are `taken`.
// NOLINTNEXTLINE(misc-no-recursion): `depth` deep at most.
static bool has_inputs(const char *folder, Words taken, size_t depth, bool with_answers) {
  FOR_EVERY(name, list_folder(folder)) {
    const char *const path = path_join(folder, name);
    if (*name != '.' && is_file(path) && is_input(folder, name, with_answers)) {
      return true;
    }
    if (depth > 0 && is_searched(folder, name) && !words_contain(taken, path) &&
        has_inputs(path, taken, depth - 1, with_answers)) {
      return true;
    }
  }
  return false;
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
         words_contain(
             split_blanks("sol sols solution kernels submissions prog src files test tests "
                          "testdata att public grader checker"),
             name);
}

// By the last word of its name, as in testdata_tools.
static bool is_named_for_tools(const char *folder) {
  const Words words = split(basename_of(folder), "_-. ");
  const Words names = split_blanks("tool tools script scripts util utils utilities helper helpers "
                                   "bin common shared lib misc");
  return words.count > 0 && ANY(name, names, strcasecmp(name, words.items[words.count - 1]) == 0);
}

static bool is_named_as_solution(const char *name) {
  const Words starts = split_blanks("sol brute naive slow fast model correct wrong");
  return ANY(start, starts, strncasecmp(name, start, strlen(start)) == 0);
}

// A solution reads its input, and a script for chores seldom does.
static bool is_chore(const char *path) {
  if (!ends_with(path, ".py") || !is_file(path) || !check_readable(path, &(Error){0})) {
    return ends_with(path, ".sh");
  }
  const char *const text = read_text(path);
  return !ANY(way, WORDS("input", "stdin", "open(0", "read(0"), strstr(text, way) != NULL);
}

// Scripts that make test data look just like a solution beside its generator. `taken` are the
// problems below the folder.
static bool holds_helpers(const char *folder, Words taken, const Toolchain *toolchain) {
  const Words programs = loose_solutions(folder, toolchain);
  if (programs.count == 0 || holds(folder, "solutions") || holds(folder, OWN_SETTINGS) ||
      ANY(name, programs, is_named_as_solution(name)) ||
      has_inputs(folder, taken, TESTS_DEPTH, true)) {
    return false;
  }
  if (is_named_for_tools(folder)) {
    return true;
  }
  return taken.count == 0 && !holds(folder, "generators") &&
         !has_inputs(folder, taken, TESTS_DEPTH, false) &&
         !ANY(name, programs, !is_chore(path_join(folder, name)));
}

// A tool's examples and templates are none of the contest's problems.
static ProblemFolders without_examples(const char *folder, ProblemFolders found) {
  FOR_EVERY(name, split_blanks("example examples template templates skel skeleton")) {
    const char *const examples = path_join(folder, name);
    const size_t before = found.whole.count + found.partial.count;
    found.whole = FILTER(Words, path, found.whole, !lies_inside(path, examples));
    found.partial = FILTER(Words, path, found.partial, !lies_inside(path, examples));
    if (found.whole.count + found.partial.count < before) {
      APPEND(found.helpers, examples);
    }
  }
  return found;
}

// A problem may keep an old copy of itself, and a contest a template beside a scratch input. What
// tells them apart is whether it has answered tests of its own.
// NOLINTNEXTLINE(misc-no-recursion): SEARCH_DEPTH deep at most.
static ProblemFolders search_folder(const char *folder, size_t depth, const Toolchain *toolchain) {
  if (is_package(folder)) {
    return (ProblemFolders){.whole = WORDS(folder)};
  }
  ProblemFolders below = {0};
  if (depth < SEARCH_DEPTH && (depth == 0 || !is_link(folder))) {
    FOR_EVERY(name, list_folder(folder)) {
      if (is_searched(folder, name)) {
        const ProblemFolders own = search_folder(path_join(folder, name), depth + 1, toolchain);
        APPEND_ALL(below.whole, own.whole);
        APPEND_ALL(below.partial, own.partial);
        APPEND_ALL(below.helpers, own.helpers);
      }
    }
  }
  const Words taken = words_joined(below.whole, below.partial);
  const bool solves = has_solutions(folder, toolchain);
  const bool is_whole =
      solves && (below.whole.count == 0
                     ? has_cases(folder, toolchain)
                     : holds(folder, "generators") || has_inputs(folder, taken, TESTS_DEPTH, true));
  if (depth > 0 && foreign_sign(folder) == NULL && holds_helpers(folder, taken, toolchain)) {
    if (is_whole) {
      APPEND(below.helpers, folder);
    }
    return without_examples(folder, below);
  }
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

static Words find_problems(const char *folder, Words *notes) {
  const Toolchain *const toolchain = new_toolchain(NULL);
  const ProblemFolders found = search_folder(folder, 0, toolchain);
  Words paths = words_joined(found.whole, found.partial);
  if (words_contain(paths, folder)) {
    return WORDS(folder);
  }
  FOR_EVERY(path, found.helpers) {
    APPEND(*notes, format("%s is passed over, because it looks like helper scripts or their "
                          "examples. If it is meant as a problem, name it",
                          plain_name(path)));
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

// The search makes several paths for each file that it sees.
Words problem_folders_in(const char *folder, Words *notes) {
  Arena temporary;
  arena_begin(&temporary);
  Words remarks = {0};
  Words paths = is_folder(folder) ? find_problems(folder, &remarks) : (Words){0};
  paths = words_kept_in(temporary.outer, paths);
  remarks = words_kept_in(temporary.outer, remarks);
  arena_end(&temporary);
  APPEND_ALL(*notes, remarks);
  return paths;
}
