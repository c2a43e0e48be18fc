// A folder that holds problems: those of a contest, those that a library's tests name, or both.
#include <string.h>

#include "load/folders.h"
#include "load/load.h"
#include "load/verifier/library.h"

void use_library_checker(const char *folder) { choose_clone(folder); }

static ProblemPlace place_in_library(const LibraryProblem *problem) {
  return (ProblemPlace){.path = problem->top, .in_library = problem, .name = problem->name};
}

static const Library *library_at(const char *path) {
  const char *const top = library_top(path);
  const char *const whole = is_folder(path)
                                ? absolute_path(path)
                                : path_join(absolute_path(parent_folder(path)), basename_of(path));
  const char *const part = whole + strlen(top);
  return read_library(top, part + (*part == '/'), NULL);
}

// A library's scripts and local cases can look like a plain problem. These leave no doubt.
static bool is_surely_problem(const char *folder) {
  const Words parts = WORDS("tests", "generators", OWN_SETTINGS);
  return !is_folder(folder) || is_package(folder) ||
         (is_folder(path_join(folder, "solutions")) &&
          ANY(part, parts, path_exists(path_join(folder, part))));
}

// A contestant's solution may name its problem just as a test does.
static bool is_solution_in(const char *folder, const Library *library, const TestProgram *test) {
  const char *const path = path_join(library->root, test->path);
  const char *const whole = absolute_path(folder);
  if (is_surely_problem(folder) && (lies_inside(path, path_join(whole, "solutions")) ||
                                    lies_inside(path, path_join(whole, "submissions")))) {
    return true;
  }
  if (test->is_marked || has_verifier_folder(library->root)) {
    return false;
  }
  return test->attributes.in_comments ? same_text(parent_folder(path), whole)
                                      : lies_inside(path, whole);
}

static bool has_answered_tests(const char *folder) {
  return ANY(test, find_tests(folder, (Words){0}, &(Words){0}, &(Error){0}), test->answer != NULL);
}

static bool holds_part_of(const char *folder, const LibraryProblem *problem) {
  const char *const whole = absolute_path(folder);
  if (problem->folder != NULL) {
    const char *const cases = path_join(problem->top, problem->folder);
    if (lies_inside(cases, whole) || lies_inside(whole, cases)) {
      return true;
    }
  }
  return ANY(test, problem->tests, lies_inside(path_join(problem->top, test.path), whole));
}

static bool is_only_solutions(const Library *library, const LibraryProblem *problem,
                              Words folders) {
  FOR_EACH(test, problem->tests) {
    if (!ANY(folder, folders, is_solution_in(folder, library, test))) {
      return false;
    }
  }
  return true;
}

// With those of the libraries inside it.
// NOLINTNEXTLINE(misc-no-recursion): as deep as they are nested.
static void add_library(ProblemPlaces *places, const Library *library, Words folders,
                        Words *notes) {
  const size_t before = places->count;
  FOR_EACH(problem, library->problems) {
    if (!is_only_solutions(library, problem, folders)) {
      APPEND(*places, place_in_library(problem));
    }
  }
  if (places->count > before) {
    APPEND_ALL(*notes, library->notes);
  }
  FOR_EVERY(top, library->inner_tops) {
    add_library(places, read_library(top, "", NULL), folders, notes);
  }
}

ProblemPlaces problems_in(const char *folder, Words *notes) {
  ProblemPlaces of_libraries = {0};
  if (!is_folder(folder) || is_package(folder)) {
    return of_libraries;
  }
  Words on_helpers = {0};
  const Words folders = problem_folders_in(folder, &on_helpers);
  const Library *const library = library_at(folder);
  add_library(&of_libraries, library, folders, notes);
  // A library is full of folders that look like helper scripts.
  if (of_libraries.count == 0) {
    APPEND_ALL(*notes, on_helpers);
  }
  if (of_libraries.count == 0 && words_contain(folders, folder)) {
    return of_libraries;
  }
  ProblemPlaces places = of_libraries;
  Words doubtful = {0};
  FOR_EVERY(each, folders) {
    const bool is_part = ANY(place, of_libraries, holds_part_of(each, place.in_library));
    if (is_surely_problem(each) ||
        (!is_part && (of_libraries.count == 0 || has_answered_tests(each)))) {
      APPEND(places, (ProblemPlace){.path = each});
    } else if (!is_part) {
      APPEND(doubtful, plain_name(each));
    }
  }
  note_names(notes,
             "These folders beside a library's tests are passed over. If one is meant as a "
             "problem, name it",
             doubtful);
  return places;
}

ProblemPlaces places_of(const char *path) {
  ProblemPlaces places = {0};
  if (is_file(path)) {
    FOR_EACH(problem, library_at(path)->problems) {
      APPEND(places, place_in_library(problem));
    }
  }
  if (places.count == 0) {
    APPEND(places, (ProblemPlace){.path = path});
  }
  return places;
}

bool join_places(ProblemPlace *place, ProblemPlace other) {
  if (place->in_library == NULL || other.in_library == NULL ||
      !same_text(place->path, other.path) ||
      !same_text(place->in_library->key, other.in_library->key)) {
    return false;
  }
  LibraryProblem *const both = NEW(LibraryProblem, *place->in_library);
  both->parts = words_joined(both->parts, other.in_library->parts);
  add_tests_once(both, other.in_library->tests);
  place->in_library = both;
  return true;
}

const char *path_to_name(ProblemPlace place) {
  return place.in_library != NULL
             ? from_here(path_join(place.path, place.in_library->tests.items[0].path))
             : place.path;
}
