#include "load/version/older_code.h"

#include <string.h>

#include "load/language/reach.h"
#include "load/version/moves.h"

static const char *main_file_of(const Program *program) {
  return program->source.main_file + strlen(path_join(program->source.snapshot->top, ""));
}

static bool uses_shared_code(const Task *task, const Program *program) {
  return program->build.recipe != NULL && shared_files(task, program).count > 0 &&
         lies_inside(program->source.main_file, program->source.snapshot->top);
}

// Those that were lent to it do not count.
static bool commit_has(const Snapshot *commit, const char *file) {
  return words_contain(commit->files, file);
}

// Its path at that commit, or NULL.
static const char *path_at(const Snapshot *commit, const char *file, Error *error) {
  if (commit_has(commit, file)) {
    return file;
  }
  FOR_EVERY(move, moves_of(commit->top, file, error)) {
    if (commit_has(commit, move.from)) {
      return move.from;
    }
  }
  return NULL;
}

// False if it has been lent before, or if a file of the commit stands where a folder must.
static bool make_place(const Snapshot *commit, const char *file) {
  const char *const path = path_join(commit->root, file);
  const char *existing = path;
  while (!path_exists(existing)) {
    existing = parent_folder(existing);
  }
  // A link may lead out of the snapshot, to the user's own files.
  if (existing == path || !is_folder(existing) ||
      !lies_inside(absolute_path(existing), absolute_path(commit->root))) {
    return false;
  }
  make_folders(parent_folder(path));
  return true;
}

// A header is left where it was, since it finds others from there.
static void lend_under_new_name(const Snapshot *commit, const char *old, const char *now) {
  if (!make_place(commit, now)) {
    return;
  }
  if (has_extension(now, ".py .java .rs .kt .go .pas")) {
    copy_file(path_join(commit->root, old), path_join(commit->root, now));
    return;
  }
  const char *path = old;
  for (size_t folders = split(now, "/").count - 1; folders > 0; folders--) {
    path = path_join("..", path);
  }
  write_file(path_join(commit->root, now), format("#include \"%s\"\n", path));
}

// Such as verify/common.hpp, which came with the tests and is no part of the library.
static bool is_helper_of_tests(const char *file, const char *main_file) {
  const char *const folder = copy_text(main_file, strcspn(main_file, "/") + 1);
  return ends_with(folder, "/") && starts_with(file, folder) &&
         (strcasestr(folder, "test") != NULL || strcasestr(folder, "verif") != NULL);
}

// False if the commit has none of its shared code.
static bool lend_files(const Task *task, const Program *program, const Snapshot *commit,
                       Error *error) {
  const Words shared = shared_files(task, program);
  if (!ANY(file, shared, path_at(commit, file, error) != NULL)) {
    return false;
  }
  FOR_EVERY(file, reached_files(program)) {
    const bool is_shared = words_contain(shared, file);
    const char *const old = is_shared ? path_at(commit, file, error) : NULL;
    if (old != NULL) {
      lend_under_new_name(commit, old, file);
    } else if ((!is_shared || is_helper_of_tests(file, main_file_of(program))) &&
               make_place(commit, file)) {
      copy_file(path_join(commit->top, file), path_join(commit->root, file));
    }
  }
  return is_file(path_join(commit->root, main_file_of(program)));
}

OlderProgram older_program(const Task *task, const Program *program, Snapshot *commit,
                           Error *error) {
  if (!uses_shared_code(task, program)) {
    return (OlderProgram){0};
  }
  const char *const old = path_at(commit, main_file_of(program), error);
  if (old != NULL) {
    return (OlderProgram){.program = program->source.home == NULL
                                         ? program_in_version(program, commit, old, error)
                                         : NULL};
  }
  if (!lend_files(task, program, commit, error)) {
    return (OlderProgram){0};
  }
  return (OlderProgram){.program = program_in_version(program, commit, NULL, error),
                        .is_todays = true};
}

Words paths_in_history(const Task *task, const Program *program, Error *error) {
  Words paths = {0};
  if (!uses_shared_code(task, program)) {
    return paths;
  }
  const char *const top = program->source.snapshot->top;
  FOR_EVERY(file, WORDS_AND(shared_files(task, program), main_file_of(program))) {
    APPEND(paths, path_join(top, file));
    FOR_EVERY(move, moves_of(top, file, error)) {
      APPEND(paths, path_join(top, move.from));
    }
  }
  return paths;
}

Words earlier_names(const Task *task, const Program *program, Error *error) {
  const Moves moves = uses_shared_code(task, program)
                          ? moves_of(program->source.snapshot->top, main_file_of(program), error)
                          : (Moves){0};
  return MAP(Words, move, moves, format("%s until %.7s", plain_name(move.from), move.commit));
}
