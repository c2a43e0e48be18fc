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

// A contestant's solution may name its problem just as a test does.
static bool is_solution_in(const char *folder, const Library *library, const TestProgram *test) {
  const char *const path = path_join(library->root, test->path);
  const char *const whole = absolute_path(folder);
  if (lies_inside(path, path_join(whole, "solutions")) ||
      lies_inside(path, path_join(whole, "submissions"))) {
    return true;
  }
  return !test->is_marked && !has_verifier_folder(library->root) &&
         same_text(parent_folder(path), whole);
}

// A library's scripts and local cases can look like a plain problem. One that is meant as such says
// so.
static bool is_meant_as_problem(const char *folder) {
  return !is_folder(folder) || is_package(folder) || is_folder(path_join(folder, "solutions"));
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

ProblemPlaces problems_in(const char *folder, Words *notes) {
  ProblemPlaces places = {0};
  if (!is_folder(folder) || is_package(folder)) {
    return places;
  }
  Words folder_notes = {0};
  Words folders = problem_folders_in(folder, &folder_notes);
  const Library *const library = library_at(folder);
  FOR_EACH(problem, library->problems) {
    if (!is_only_solutions(library, problem, folders)) {
      APPEND(places, place_in_library(problem));
    }
  }
  if (places.count > 0) {
    folders = FILTER(Words, each, folders, is_meant_as_problem(each));
  } else if (words_contain(folders, folder)) {
    return places;
  }
  APPEND_ALL(*notes, places.count > 0 ? library->notes : folder_notes);
  FOR_EVERY(each, folders) {
    APPEND(places, (ProblemPlace){.path = each});
  }
  return places;
}

ProblemPlace place_of(const char *path) {
  const LibraryProblems problems =
      is_file(path) ? library_at(path)->problems : (LibraryProblems){0};
  return problems.count > 0 ? place_in_library(problems.items) : (ProblemPlace){.path = path};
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
