// A library's tests, grouped by the cases that they run on.
#include <string.h>

#include "load/verifier/library.h"

// Without "." and "..", so that two ways to name a folder agree.
static const char *tidy_path(const char *path) {
  Words steps = {0};
  FOR_EVERY(step, split(path, "/")) {
    if (same_text(step, "..") && steps.count > 0 &&
        !same_text(steps.items[steps.count - 1], "..")) {
      steps.count--;
    } else if (!same_text(step, ".")) {
      APPEND(steps, step);
    }
  }
  return steps.count > 0 ? join(steps, "/") : ".";
}

// It starts at the test's own folder, or after // at the top.
static const char *local_folder(const Library *library, const TestProgram *test,
                                const char *given) {
  const char *const beside = path_join(parent_folder(test->path), given);
  const bool from_top =
      *given == '/' || (*given != '.' && !is_folder(path_join(library->root, beside)));
  return tidy_path(from_top ? given : beside);
}

// A test may have several of the attributes.
static LibraryProblems problems_named_by(const Library *library, const TestProgram *test) {
  LibraryProblems problems = {0};
  const char *const url = attribute_of(&test->attributes, "PROBLEM");
  const char *const cases = attribute_of(&test->attributes, "LOCALCASE");
  if (url != NULL) {
    const JudgeProblem at_judge = problem_at_url(url);
    APPEND(problems, (LibraryProblem){.key = at_judge.url,
                                      .name = at_judge.name,
                                      .source = CASES_OF_A_JUDGE,
                                      .at_judge = at_judge});
  }
  if (cases != NULL) {
    const char *const folder = local_folder(library, test, cases);
    const char *const name = basename_of(same_text(folder, ".") ? "cases" : folder);
    APPEND(problems,
           (LibraryProblem){
               .key = folder, .name = name, .source = CASES_IN_LIBRARY, .folder = folder});
  }
  if (attribute_of(&test->attributes, "STANDALONE") != NULL) {
    APPEND(problems,
           (LibraryProblem){.key = "\nstandalone", .name = "standalone", .source = CASES_NONE});
  }
  return problems;
}

// Where two judges, or two folders, use one name. Library Checker's keeps it.
static const char *longer_name(const LibraryProblem *problem) {
  if (problem->source != CASES_OF_A_JUDGE) {
    return problem->source == CASES_IN_LIBRARY ? format("local/%s", problem->folder)
                                               : problem->name;
  }
  return same_text(problem->at_judge.judge, LIBRARY_CHECKER)
             ? problem->name
             : format("%s/%s", problem->at_judge.judge, problem->name);
}

static void make_names_unique(LibraryProblems problems) {
  const Words plain = MAP(Words, problem, problems, problem.name);
  Words taken = {0};
  FOR_EACH(problem, problems) {
    const char *const name = COUNT(each, plain, same_text(each, problem->name)) > 1
                                 ? longer_name(problem)
                                 : problem->name;
    const size_t earlier = COUNT(each, taken, same_text(each, name));
    APPEND(taken, name);
    // It is also a folder's name in the output.
    problem->name = plain_name(
        replace_all(earlier > 0 ? format("%s-%zu", name, earlier + 1) : name, "..", "__"));
    if (*problem->name == '\0' || *problem->name == '/' || same_text(problem->name, ".")) {
      problem->name = format("unnamed%s", problem->name);
    }
  }
}

static int compare_names(const void *left, const void *right) {
  return strcmp(((const LibraryProblem *)left)->name, ((const LibraryProblem *)right)->name);
}

static LibraryProblems group_tests(const Library *library) {
  LibraryProblems problems = {0};
  FOR_EACH(test, library->tests) {
    FOR_EVERY(named, problems_named_by(library, test)) {
      if (find_named(NAMED(problems), named.key) == NULL) {
        APPEND(problems, named);
      }
      LibraryProblem *const problem = find_named(NAMED(problems), named.key);
      APPEND(problem->tests, *test);
    }
  }
  return problems;
}

LibraryProblems group_by_problem(const Library *library, const char *top, const char *part) {
  const LibraryProblems problems = group_tests(library);
  FOR_EACH(problem, problems) {
    problem->top = top;
    problem->parts = WORDS(part);
    problem->library = library;
  }
  make_names_unique(problems);
  SORT(problems, compare_names);
  return problems;
}
