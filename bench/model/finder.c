// A file's path is reduced to a key and a role, and an input takes the answer with its key.
#include "model/finder.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef enum Role {
  ROLE_ANSWER,
  ROLE_INPUT,
  ROLE_BARE, // without a marker: an input if it has an answer, or is a number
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
    {"inputs", ROLE_INPUT},    {"inp", ROLE_INPUT},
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
// CMS's input0.txt, X_input.txt and USACO's I.1 all have one.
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
  if (marker == NULL && plain_end && strrchr(stem, '_') != NULL) {
    marker = long_marker_named(strrchr(stem, '_') + 1);
    *rest = copy_text(stem, (size_t)(strrchr(stem, '_') - stem));
  }
  *rest = marker != NULL ? *rest : plain_end ? stem : name;
  return marker;
}

// Prose, pictures, settings and sources.
static bool is_surely_no_test(const char *name) {
  const Words extensions = split_blanks(".md .desc .hint .interaction .tex .pdf .html .png .jpg "
                                        ".svg .yaml .yml .json .xml .ini .o .exe "
                                        ".class .pyc .c .h .cc .cpp .hpp .cxx .C .py .java .kt .rs "
                                        ".go .pas .hs .cs .rb .js .sh .bat .download .statement");
  return words_contain(extensions, extension_of(name)) ||
         strncasecmp(name, "readme", strlen("readme")) == 0 ||
         words_contain(WORDS("Makefile", "CMakeLists.txt", "LICENSE", "Thumbs.db"), name);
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
  const bool is_other = marker == NULL && is_surely_no_test(name);
  marker = marker != NULL || is_other ? marker : folder_marker;
  Candidate candidate = {
      .path = path, .key = join(WORDS_AND(key, rest), "/"), .rank = COUNT_OF(markers)};
  if (marker != NULL) {
    candidate.role = marker->role;
    candidate.rank = (size_t)(marker - markers);
  } else if (is_other) {
    candidate.role = ROLE_OTHER;
  } else {
    candidate.role =
        words_contain(WORDS("", ".txt"), extension_of(name)) ? ROLE_BARE : ROLE_DOUBTFUL;
  }
  return candidate;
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
               "%s: %s%s.", text,
               join((Words){.items = names.items, .count = SMALLER(names.count, SHOWN)}, ", "),
               names.count > SHOWN ? format(" and %zu more", names.count - SHOWN) : "")));
  }
}

static bool is_program(const char *path) {
  const char *const start = file_start(path);
  return starts_with(start, "#!") || starts_with(start, " ELF");
}

typedef LIST_OF(Candidate) Candidates;

// The best of those with its key: in its own folder, if there is one.
static const Candidate *answer_for(const Candidate *input, Candidates alike) {
  FOR_EACH(file, alike) {
    if (file->role == ROLE_ANSWER &&
        same_text(parent_folder(file->path), parent_folder(input->path))) {
      return file;
    }
  }
  return alike.items[0].role == ROLE_ANSWER ? &alike.items[0] : NULL;
}

// Of the files that share a key.
static void pair_up(const char *top, Candidates alike, Cases *tests, Words *passed_over) {
  const size_t count_before = tests->count;
  FOR_EACH(file, alike) {
    const char *const path = path_join(top, file->path);
    const char *const name = basename_of(file->path);
    if (file->role == ROLE_ANSWER || file->role == ROLE_OTHER ||
        (file->role != ROLE_INPUT && is_program(path))) {
      continue;
    }
    const Candidate *const answer = answer_for(file, alike);
    if (file->role == ROLE_INPUT ||
        (file->role == ROLE_BARE && (answer != NULL || name[strspn(name, "0123456789")] == '\0'))) {
      APPEND(*tests, NEW(Case, {.name = plain_name(file->path),
                                .path = path,
                                .answer = answer != NULL ? path_join(top, answer->path) : NULL,
                                .checker = check_tokens,
                                .group = GROUP_USER}));
    } else {
      APPEND(*passed_over, file->path);
    }
  }
  if (alike.items->role == ROLE_ANSWER && tests->count == count_before &&
      !is_program(path_join(top, alike.items->path))) {
    APPEND(*passed_over, alike.items->path);
  }
}

Cases find_tests(const char *folder, Words skipped, Words *notes, Error *error) {
  const Candidates files =
      MAP(Candidates, path, files_below(folder, skipped, error), candidate_of(path));
  SORT(files, compare_candidates);
  Cases tests = {0};
  Words passed_over = {0};
  for (size_t first = 0, end = 1; end <= files.count; end++) {
    if (end == files.count || !same_text(files.items[end].key, files.items[first].key)) {
      pair_up(absolute_path(folder),
              (Candidates){.items = files.items + first, .count = end - first}, &tests,
              &passed_over);
      first = end;
    }
  }
  note_names(notes, "Ignored, because they are neither a test's input nor its answer", passed_over);
  return tests;
}

Cases tests_of_option(const Task *task, const char *folder, Words *notes) {
  const char *const subfolder = path_join(folder, task->outline.name);
  folder = is_folder(subfolder) ? subfolder : folder;
  const Cases tests = find_tests(folder, task->siblings, notes, task->error);
  if (tests.count == 0) {
    set_error(task->error,
              "%s holds no tests: expected NAME.in files, each with NAME.out, .ok or .ans", folder);
  }
  const Cases unanswered = FILTER(Cases, test, tests, test->answer == NULL);
  note_names(notes, "These have no answer file, so the reference solution answers them",
             MAP(Words, test, unanswered, test->name));
  return tests;
}
