// A file's path is reduced to a key and a role, and an input takes the answer with its key.
#include "problem/finder.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "problem/probed.h"

typedef enum Role {
  ROLE_ANSWER,
  ROLE_INPUT,
  ROLE_BARE, // without an extension: an input if it has an answer, or is a number
  ROLE_DOUBTFUL,
  ROLE_OTHER,
} Role;

typedef struct Candidate {
  const char *path;
  const char *key;
  Role role;
  size_t rank; // among the answers of one key, the lowest is taken
} Candidate;

// `.out` comes late, since it is also where people save what their own program printed.
static const struct Marker {
  const char *word;
  Role role;
} markers[] = {
    {"ans", ROLE_ANSWER},      {"answer", ROLE_ANSWER}, {"answers", ROLE_ANSWER},
    {"a", ROLE_ANSWER},        {"ok", ROLE_ANSWER},     {"sol", ROLE_ANSWER},
    {"expected", ROLE_ANSWER}, {"out", ROLE_ANSWER},    {"output", ROLE_ANSWER},
    {"outputs", ROLE_ANSWER},  {"in", ROLE_INPUT},      {"input", ROLE_INPUT},
    {"inputs", ROLE_INPUT},
};

static const struct Marker *marker_named(const char *word) {
  for (size_t i = 0; i < COUNT_OF(markers); i++) {
    if (strcasecmp(word, markers[i].word) == 0) {
      return &markers[i];
    }
  }
  return NULL;
}

// As the name of a folder, or the start of a file's, these three mean other things.
static const struct Marker *long_marker_named(const char *word) {
  return words_contain(WORDS("a", "A", "ok", "sol"), word) ? NULL : marker_named(word);
}

// The marker in a file's name, if any; and the name without it. X.in, X.in.txt, COCI's X.in.1a,
// CMS's input0.txt and USACO's I.1 all have one.
static const struct Marker *marker_in_name(const char *name, const char **rest) {
  const char *const stem = stem_of(name);
  const char *const last = extension_of(name) + (*extension_of(name) != '\0');
  const bool plain_end = strcasecmp(last, "txt") == 0 || *last == '\0';
  const struct Marker *marker = marker_named(last);
  *rest = stem;
  if (marker == NULL && *extension_of(stem) != '\0' && (plain_end || isdigit((uint8_t)*last))) {
    marker = marker_named(extension_of(stem) + 1);
    *rest = plain_end ? stem_of(stem) : format("%s.%s", stem_of(stem), last);
  }
  if (marker == NULL && isdigit((uint8_t)*last) && words_contain(WORDS("I", "O"), stem)) {
    marker = marker_named(*stem == 'I' ? "in" : "out");
    *rest = last;
  }
  if (marker == NULL && (plain_end || isdigit((uint8_t)*last))) {
    const size_t letters = strcspn(name, "0123456789_-. ");
    marker = long_marker_named(copy_text(name, letters));
    *rest = name + letters;
  }
  *rest = marker != NULL ? *rest : plain_end ? stem : name;
  return marker;
}

static bool looks_like_data(const char *name) {
  const Words parts = split(name, ".~");
  bool marked = false;
  for (size_t i = 1; i < parts.count; i++) {
    marked = marked || long_marker_named(parts.items[i]) != NULL;
  }
  return marked || (strpbrk(name, "0123456789") != NULL &&
                    words_contain(WORDS("", ".txt", ".dat", ".gz", ".zip"), extension_of(name)));
}

static Candidate candidate_of(const char *path) {
  const Words steps = split(path, "/");
  const char *const name = basename_of(path);
  const struct Marker *folder_marker = NULL;
  Words key = {0};
  for (size_t i = 0; i + 1 < steps.count; i++) {
    const struct Marker *const marker = long_marker_named(steps.items[i]);
    folder_marker = marker != NULL ? marker : folder_marker;
    APPEND(key, marker != NULL ? "*" : steps.items[i]);
  }
  const char *rest;
  const struct Marker *marker = marker_in_name(name, &rest);
  const bool is_prose = words_contain(WORDS(".md", ".desc", ".yaml"), extension_of(name)) ||
                        strncasecmp(name, "readme", strlen("readme")) == 0;
  marker = marker != NULL || is_prose ? marker : folder_marker;
  return (Candidate){path, join(WORDS_AND(key, rest), "/"),
                     marker != NULL                       ? marker->role
                     : *extension_of(name) == '\0'        ? ROLE_BARE
                     : looks_like_data(name) && !is_prose ? ROLE_DOUBTFUL
                                                          : ROLE_OTHER,
                     marker != NULL ? (size_t)(marker - markers) : COUNT_OF(markers)};
}

bool is_named_as_input(const char *path) { return candidate_of(path).role == ROLE_INPUT; }

static int compare_candidates(const void *left, const void *right) {
  const Candidate *const first = left;
  const Candidate *const second = right;
  const int order = strverscmp(first->key, second->key);
  return order != 0                    ? order
         : first->rank != second->rank ? ORDER_OF(first->rank, second->rank)
                                       : strcmp(first->path, second->path);
}

void note_names(Words *notes, const char *text, Words names) {
  enum { SHOWN = 5 };
  if (names.count > 0) {
    APPEND(*notes,
           plain_name(format(
               "%s: %s%s.", text, join((Words){names.items, SMALLER(names.count, SHOWN)}, ", "),
               names.count > SHOWN ? format(" and %zu more", names.count - SHOWN) : "")));
  }
}

static bool is_input(const Candidate *file, const Candidate *answer) {
  const char *const name = basename_of(file->path);
  return file->role == ROLE_INPUT ||
         (file->role == ROLE_BARE && (name[strspn(name, "0123456789")] == '\0' ||
                                      (answer != NULL && ends_with(answer->path, ".a"))));
}

Cases find_tests(const char *folder, Words skipped, Words *notes) {
  const Words paths = files_below(folder, skipped);
  const char *const top = absolute_path(folder);
  LIST_OF(Candidate) files = {0};
  FOR_EVERY(path, paths) {
    APPEND(files, candidate_of(path));
  }
  SORT(files, compare_candidates);
  Cases tests = {0};
  Words passed_over = {0};
  for (size_t first = 0, end = 0; first < files.count; first = end) {
    const Candidate *const answer =
        files.items[first].role == ROLE_ANSWER ? &files.items[first] : NULL;
    const size_t count_before = tests.count;
    for (; end < files.count && same_text(files.items[end].key, files.items[first].key); end++) {
      const Candidate *const file = &files.items[end];
      if (is_input(file, answer)) {
        APPEND(tests, NEW(Case, {plain_name(file->path), path_join(top, file->path),
                                 answer != NULL ? path_join(top, answer->path) : NULL, check_tokens,
                                 .group = GROUP_USER}));
      } else if (file->role == ROLE_DOUBTFUL ||
                 (file->role == ROLE_BARE && looks_like_data(basename_of(file->path)))) {
        APPEND(passed_over, file->path);
      }
    }
    if (answer != NULL && tests.count == count_before && !same_text(answer->path, "a.out")) {
      APPEND(passed_over, answer->path);
    }
  }
  note_names(notes, "Passed over, as neither a test's input nor its answer", passed_over);
  return tests;
}

Cases tests_of_option(const Task *task, const char *folder, Words *notes) {
  const char *const subfolder = path_join(folder, task->outline.name);
  folder = is_folder(subfolder) ? subfolder : folder;
  const Words others = task->build != NULL ? names_of(NAMED(task->build->tasks)) : (Words){0};
  const Cases tests = find_tests(folder, others, notes);
  if (tests.count == 0) {
    fail(EXIT_TROUBLE, "%s holds no tests: expected NAME.in files, each with NAME.out, .ok or .ans",
         folder);
  }
  FOR_EVERY(test, tests) {
    if (test->answer == NULL && task->folder == NULL) {
      fail(EXIT_TROUBLE,
           "%s has no answer beside it: expected the same name with .out, .ok or .ans",
           path_join(folder, test->name));
    }
  }
  return tests;
}
