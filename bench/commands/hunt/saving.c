// The files of a find: in the scratch folder, and in the folder of finds.
#include "commands/hunt/parts.h"

Case *keep_case(const Case *test, const char *name) {
  Case *const kept = NEW(Case, *test);
  kept->name = name;
  kept->path = scratch_path("find.in");
  kept->answer = scratch_path("find.ans");
  copy_file(test->path, kept->path);
  copy_file(test->answer, kept->answer);
  return kept;
}

static const char *answer_beside(const char *input) {
  return format("%.*s.ans", (int)(extension_of(input) - input), input);
}

// An earlier hunt's finds stay.
static const char *unused_name(const char *folder, const Program *program) {
  const Words steps = split(program->name, "/");
  const char *const stem = stem_of(steps.count > 0 ? steps.items[steps.count - 1] : "solution");
  for (uint32_t number = 1;; number++) {
    const char *const name = format("%s-%u.in", stem, number);
    const char *const path = path_join(folder, name);
    if (!path_exists(path) && !path_exists(answer_beside(path))) {
      return name;
    }
  }
}

const char *save_input(Hunt *hunt, const Case *test, const Program *program, const char *earlier) {
  const char *const folder = hunt->request.folder;
  const char *const path = save_copy(
      test->path, folder, earlier != NULL ? basename_of(earlier) : unused_name(folder, program));
  hunt->cannot_save |= path == NULL;
  return path;
}

void save_answer(Hunt *hunt, const char *answer, const char *input) {
  const char *const name = basename_of(answer_beside(input));
  hunt->cannot_save |= save_copy(answer, hunt->request.folder, name) == NULL;
}

void save_find(Hunt *hunt, HuntResult *result) {
  result->saved = save_input(hunt, result->worst->test, result->program, result->saved);
}

void withdraw_find(HuntResult *result) {
  if (result->saved != NULL) {
    remove_tree(result->saved);
  }
  if (result->saved != NULL && result->answerers.count > 0) {
    remove_tree(answer_beside(result->saved));
  }
  result->saved = NULL;
  result->answerers = (Words){0};
}
