#include "load/version/older_code.h"

#include <string.h>

#include "load/language/reach.h"
#include "load/version/checkout.h"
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

// Its path at that commit, or NULL. A file that had today's path before the move is another one.
static const char *path_at(const Snapshot *commit, const char *file, Error *error) {
  FOR_EVERY(move, moves_of(commit->top, file, error)) {
    if (checkout_is_ancestor(commit->top, move.commit, commit->commit)) {
      break;
    }
    file = move.from;
  }
  return commit_has(commit, file) ? file : NULL;
}

// A header is left where it was, since it finds others from there.
static void lend_under_new_name(const Snapshot *commit, const char *old, const char *now) {
  if (!snapshot_make_place(commit, now)) {
    return;
  }
  if (has_extension(now, ".py .java .rs .kt .go .pas .cs .js .mjs .cjs")) {
    copy_file(path_join(commit->root, old), path_join(commit->root, now));
    return;
  }
  const char *path = old;
  for (size_t folders = split(now, "/").count - 1; folders > 0; folders--) {
    path = path_join("..", path);
  }
  write_file(path_join(commit->root, now), format("#include \"%s\"\n", path));
}

// Such as verify/common.hpp or a template: the test needs it, and does not test it.
static bool is_helper(const char *file, const char *main_file) {
  const char *const folder = copy_text(main_file, strcspn(main_file, "/") + 1);
  const bool is_among_tests =
      ends_with(folder, "/") && starts_with(file, folder) &&
      (strcasestr(folder, "test") != NULL || strcasestr(folder, "verif") != NULL);
  const Words names =
      split_blanks("template tmpl prelude common macro macros debug io fastio __init__");
  return is_among_tests || ANY(word, split(file, "/.-"), words_contain(names, word));
}

// Gives those that are today's. None if the commit has only helpers of its shared code, or has
// other files under their names.
static Words lend_files(const Task *task, const Program *program, const Snapshot *commit,
                        Error *error) {
  const char *const main_file = main_file_of(program);
  const Words shared = shared_files(task, program);
  const Words tested = FILTER(Words, file, shared, !is_helper(file, main_file));
  if (!ANY(file, tested.count > 0 ? tested : shared, path_at(commit, file, error) != NULL) ||
      ANY(file, reached_files(program),
          commit_has(commit, file) && !same_text(path_at(commit, file, error), file))) {
    return (Words){0};
  }
  Words lent = {0};
  FOR_EVERY(file, reached_files(program)) {
    const char *const old = path_at(commit, file, error);
    if (old != NULL) {
      lend_under_new_name(commit, old, file);
    } else if (!words_contain(tested, file)) {
      APPEND(lent, file);
      if (snapshot_make_place(commit, file)) {
        copy_file(path_join(commit->top, file), path_join(commit->root, file));
      }
    }
  }
  return is_file(path_join(commit->root, main_file)) ? lent : (Words){0};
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
  const Words lent = lend_files(task, program, commit, error);
  return (OlderProgram){.program = lent.count > 0 ? program_in_version(program, commit, NULL, error)
                                                  : NULL,
                        .lent = lent};
}

bool is_as_today(const Program *program, const char *file, Error *error) {
  const Snapshot *const commit = program->source.snapshot;
  const char *const old = path_at(commit, file, error);
  return old != NULL && same_contents(path_join(commit->root, old), path_join(commit->top, file));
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
