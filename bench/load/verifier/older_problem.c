// A library's problem, with the tests that it had at a commit.
#include "load/verifier/library.h"

// Its cases are no longer where they were, and their folder or one of its tests has kept its name.
static bool was_moved_to(const LibraryProblem *old, const LibraryProblem *now) {
  if (old->source != CASES_IN_LIBRARY || now->source != CASES_IN_LIBRARY ||
      is_folder(path_join(now->top, old->folder))) {
    return false;
  }
  const Words names = MAP(Words, test, now->tests, basename_of(test.path));
  return same_text(basename_of(old->folder), basename_of(now->folder)) ||
         ANY(test, old->tests, words_contain(names, basename_of(test.path)));
}

LibraryProblem problem_in_commit(const LibraryProblem *problem, const Snapshot *commit) {
  LibraryProblem old = *problem;
  old.tests = (TestPrograms){0};
  FOR_EVERY(part, problem->parts) {
    old.library = read_library(problem->top, part, commit);
    FOR_EACH(then, old.library->problems) {
      if (same_text(then->key, problem->key) || was_moved_to(then, problem)) {
        add_tests_once(&old, then->tests);
      }
    }
  }
  return old;
}

void add_tests_once(LibraryProblem *problem, TestPrograms tests) {
  FOR_EVERY(test, tests) {
    if (find_named(NAMED(problem->tests), test.path) == NULL) {
      APPEND(problem->tests, test);
    }
  }
}
