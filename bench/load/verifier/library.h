// A library that verification-helper or competitive-verifier tests. Each of its tests is a program
// that names a problem.
#ifndef HEADROOM_LIBRARY_H
#define HEADROOM_LIBRARY_H

#include "load/package/contents.h"
#include "load/verifier/environments.h"
#include "load/verifier/judges.h"

#define CPP_EXTENSIONS ".cpp .cc .cxx .c"

typedef struct TestProgram {
  const char *path; // from the top
  Attributes attributes;
  bool is_marked; // by its name, or by an attribute that no solution of a contest would have
  const char *why_not_run; // a clause, or NULL
} TestProgram;

typedef LIST_OF(TestProgram) TestPrograms;

typedef enum CaseSource { CASES_OF_A_JUDGE, CASES_IN_LIBRARY, CASES_NONE } CaseSource;

// The tests that run on the same cases.
typedef struct LibraryProblem {
  const char *key; // the same in every version
  const char *name;
  CaseSource source;
  JudgeProblem at_judge;
  const char *folder; // of cases in the library, from its root
  const char *top;
  Words parts; // that were asked for
  const struct Library *library;
  TestPrograms tests;
} LibraryProblem;

typedef LIST_OF(LibraryProblem) LibraryProblems;

// One version of the library, or of a part of it.
typedef struct Library {
  const char *root; // absolute
  VerifierSettings settings;
  TestPrograms tests;
  LibraryProblems problems;
  Words inner_tops; // of other libraries in its folders, absolute
  Words notes;      // on files that are not run
  Error error;      // in its settings
} Library;

// The nearest folder, from this file or folder up, that has one of the tools' folders or is the top
// of a repository. Without either, that folder itself or the current one.
const char *library_top(const char *path);

// Whether it has one of the tools' folders.
bool has_verifier_folder(const char *top);

// The tests in `part`: a file or a folder from the top, or "" for all. `commit` is NULL for the
// files at `top` itself. Each is read once.
const Library *read_library(const char *top, const char *part, const Snapshot *commit);

// Where a test's text alone cannot say what its macros are.
void settle_macros(Library *library);

// Sorted by name.
LibraryProblems group_by_problem(const Library *library, const char *top, const char *part);
void add_tests_once(LibraryProblem *problem, TestPrograms tests);

// The same problem with the tests that a commit has in its parts. There may be none.
LibraryProblem problem_in_commit(const LibraryProblem *problem, const Snapshot *commit);

// For --library-checker.
void choose_clone(const char *folder);

// The folder that its cases come from, or NULL if they are not at hand.
const char *cases_folder(const LibraryProblem *problem, Error *error);

// Into contents whose root is that folder.
void read_library_problem(Contents *contents, const LibraryProblem *problem, bool has_cases);

// Its test programs, each in its own environments. `judge_limits` may be zeroed.
void add_test_programs(Contents *contents, const LibraryProblem *problem, const Toolchain *options,
                       Limits judge_limits);

#endif
