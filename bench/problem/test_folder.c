// Finding the tests in a folder.
#include <string.h>
#include <strings.h>

#include "problem/task.h"

static const char *answer_name(Words names, const char *input, size_t stem) {
  FOR_EVERY(name, names) {
    if (strncmp(name, input, stem) == 0 &&
        (strcasecmp(name + stem, ".out") == 0 || strcasecmp(name + stem, ".ok") == 0 ||
         strcasecmp(name + stem, ".ans") == 0)) {
      return name;
    }
  }
  return NULL;
}

Cases cases_of_folder(const char *folder) {
  const Words names = list_folder(folder);
  Cases cases = {0};
  FOR_EVERY(name, names) {
    const char *const dot = strrchr(name, '.');
    // Archives made on a Mac hold a hidden twin of each file.
    if (dot == NULL || *name == '.' || strcasecmp(dot, ".in") != 0) {
      continue;
    }
    const char *const answer = answer_name(names, name, (size_t)(dot - name));
    if (answer == NULL) {
      fail(EXIT_TROUBLE,
           "%s has no answer beside it: expected the same name with .out, .ok or .ans",
           path_join(folder, name));
    }
    APPEND(cases, NEW(Case, {name, path_join(absolute_path(folder), name),
                             path_join(folder, answer), check_tokens, .group = GROUP_USER}));
  }
  if (cases.count == 0) {
    fail(EXIT_TROUBLE, "%s holds no tests: expected NAME.in files, each with NAME.out, .ok or .ans",
         folder);
  }
  return cases;
}
