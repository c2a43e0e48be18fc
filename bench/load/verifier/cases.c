// The cases of a library's problem: from Library Checker, from a tool's cache, or from the library.
#include "load/library_checker/library_checker.h"
#include "load/verifier/library.h"

// Its tests do their real work before they add the two numbers.
#define UNIT_TESTS_PROBLEM "aplusb"

// A test of a library may print far more than a contest allows.
enum { OUTPUT_KIB = 256 << 10 };

static bool is_of_library_checker(const LibraryProblem *problem) {
  return problem->source == CASES_OF_A_JUDGE && same_text(problem->at_judge.judge, LIBRARY_CHECKER);
}

static const char *clone_for(const LibraryProblem *problem, Error *error) {
  return is_of_library_checker(problem) ? find_library_checker(problem->top, error) : NULL;
}

const char *cases_folder(const LibraryProblem *problem, Error *error) {
  if (problem->source == CASES_NONE) {
    const char *const folder = path_join(scratch_folder(), "standalone");
    make_folders(folder);
    write_file(path_join(folder, "no-input.in"), "");
    write_file(path_join(folder, "no-input.out"), "");
    return folder;
  }
  if (problem->source == CASES_IN_LIBRARY) {
    const char *const folder = path_join(problem->library->root, problem->folder);
    return is_folder(folder) ? folder
                             : set_error(error, "%s: LOCALCASE names %s, which is no folder",
                                         problem->tests.items[0].path, problem->folder);
  }
  const char *const clone = clone_for(problem, error);
  const char *const in_clone =
      clone != NULL ? folder_in_clone(clone, problem->at_judge.name) : NULL;
  const Words urls = MAP(Words, test, problem->tests, attribute_of(&test.attributes, "PROBLEM"));
  return in_clone != NULL ? in_clone
                          : downloaded_tests(problem->top, WORDS_AND(urls, problem->at_judge.url));
}

static void read_case_files(Contents *contents, const LibraryProblem *problem) {
  Task *const task = &contents->task;
  contents->checker = problem->source != CASES_NONE ? check_tokens : NULL;
  FOR_EVERY(found, find_tests(contents->root, (Words){0}, &task->outline.notes, task->error)) {
    TestSpec spec = {.test = *found};
    spec.test.checker = contents->checker;
    APPEND(contents->specs, spec);
  }
}

// Only cases that the library holds can differ between its versions.
static uint64_t digest_local_cases(const LibraryProblem *problem) {
  uint64_t digest = 0;
  const char *const folder = problem->source == CASES_IN_LIBRARY
                                 ? path_join(problem->library->root, problem->folder)
                                 : NULL;
  if (folder == NULL || !is_folder(folder)) {
    return digest;
  }
  FOR_EVERY(file, files_below(folder, (Words){0}, &(Error){0})) {
    if (is_test_data(file)) {
      digest = digest_file(digest_text(digest, file), path_join(folder, file));
    }
  }
  return digest;
}

static const char *summary_of(const LibraryProblem *problem) {
  if (problem->source == CASES_OF_A_JUDGE) {
    return format("a problem of %s", plain_name(problem->at_judge.judge));
  }
  return problem->source == CASES_IN_LIBRARY ? "cases in the library" : "tests that need no input";
}

// The same compiler and options, so that the two are compared fairly. It needs C++17, and is not
// written to the library's warnings.
static const Program *baseline_for(const Contents *contents, const Toolchain *of_problem) {
  const Toolchain *const of_tests = contents->task.toolchain;
  if (of_tests->flags == NULL) {
    return contents->named_reference;
  }
  Toolchain *const toolchain = NEW(Toolchain, *of_problem);
  const Words flags =
      FILTER(Words, flag, *of_tests->flags,
             starts_with(flag, "-O") || starts_with(flag, "-m") || starts_with(flag, "-f") ||
                 starts_with(flag, "-static") || starts_with(flag, "-stdlib"));
  toolchain->compiler = of_tests->compiler;
  toolchain->flags = NEW(Words, WORDS_AND(flags, "-std=c++17"));
  const char *const path = contents->named_reference->name;
  return program_of_origin(path, (Origin){.root = contents->root, .path = path}, toolchain,
                           contents->task.error);
}

void read_library_problem(Contents *contents, const LibraryProblem *problem, bool has_cases) {
  Task *const task = &contents->task;
  const Toolchain *const options = task->toolchain;
  LibraryFacts *const facts = NEW(
      LibraryFacts,
      {.judge = problem->source == CASES_OF_A_JUDGE ? plain_name(problem->at_judge.judge) : NULL,
       .has_unit_tests =
           problem->source == CASES_NONE || (is_of_library_checker(problem) &&
                                             same_text(problem->at_judge.name, UNIT_TESTS_PROBLEM)),
       .cases_digest = digest_local_cases(problem)});
  task->library = facts;
  task->output_kib = OUTPUT_KIB;
  Limits judge_limits = {0};
  Toolchain *const of_problem = task->toolchain = new_toolchain(NULL);
  if (has_cases && is_of_library_checker(problem) && is_library_checker(contents->root)) {
    read_library_checker_tests(contents);
    judge_limits = facts->has_unit_tests ? judge_limits : task->outline.limits;
  } else if (has_cases) {
    read_case_files(contents, problem);
    facts->lacks_checker = is_of_library_checker(problem) && !facts->has_unit_tests;
  } else if (!is_of_a_commit(options->snapshot) && facts->judge != NULL) {
    facts->how_to_get_data =
        how_to_get_tests(facts->judge, problem->top, clone_for(problem, task->error));
  }
  task->outline.summary = summary_of(problem);
  add_test_programs(contents, problem, options, judge_limits);
  if (contents->named_reference != NULL && !has_error(task->error)) {
    facts->baseline = baseline_for(contents, of_problem);
  }
}
