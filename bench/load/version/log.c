#include "load/version/log.h"

#include <string.h>

#include "load/version/checkout.h"
#include "load/version/git.h"
#include "load/version/older_code.h"

// The oldest first, each with the files that it changes after it. No path starts with this mark.
#define COMMIT_MARK "//"

static Words log_entries(const Project *project, Words arguments) {
  const Words options =
      WORDS("-c", "log.showSignature=false", "-c", "log.follow=false", "-c", "diff.relative=false",
            "--literal-pathspecs", "log", "-z", "--first-parent", "--reverse", "--name-only",
            "--no-renames", "--ignore-submodules=none", "--diff-merges=first-parent",
            "--encoding=UTF-8", format("--format=%s%%H %%cs %%s", COMMIT_MARK));
  return git_entries(checkout_top(project->path, project->error), words_joined(options, arguments),
                     project->error);
}

static Commit commit_of(const char *entry) {
  const Words fields = split_blanks(entry + strlen(COMMIT_MARK));
  return (Commit){.hash = fields.items[0],
                  .date = fields.items[1],
                  .subject =
                      plain_name(trim(strstr(entry, fields.items[1]) + strlen(fields.items[1])))};
}

static Commits commits_of(Words entries) {
  Commits commits = {0};
  const char *pending = NULL;
  FOR_EVERY(entry, entries) {
    if (starts_with(entry, COMMIT_MARK)) {
      pending = entry;
    } else if (pending != NULL && may_be_code(entry + (*entry == '\n'))) {
      APPEND(commits, commit_of(pending));
      pending = NULL;
    }
  }
  return commits;
}

static Words whole_paths(const Project *project, Words paths) {
  return MAP(Words, path, paths, path_join(project->path, path));
}

// Where the project was before the commit that moved it to `path`; or NULL if it was new there.
static const char *path_before(const Project *project, const char *path, const char *commit) {
  const Words parents = checkout_parents(project->root, commit, project->error);
  const char *const top = checkout_top(project->path, project->error);
  const Snapshot *const snapshot =
      parents.count > 0 ? checkout_snapshot(top, parents.items[0], project->error) : NULL;
  const char *const place = snapshot != NULL ? checkout_path_in(snapshot, project->path) : NULL;
  const char *const earlier = place != NULL ? snapshot_as_checkout(snapshot, place) : path;
  return same_text(earlier, path) || same_text(earlier, absolute_path(project->path)) ? NULL
                                                                                      : earlier;
}

// The oldest commit up to `last` that touches one of the paths, or NULL.
static const char *first_to_touch(const Project *project, const char *last, Words paths) {
  const Words entries = log_entries(project, words_joined(WORDS(last, "--"), paths));
  return entries.count > 0 ? commit_of(entries.items[0]).hash : NULL;
}

// It follows the project's folder through its moves.
static const char *first_with_folder(const Project *project) {
  const char *path = absolute_path(project->path);
  const char *first = NULL;
  while (path != NULL) {
    const char *const earlier =
        first_to_touch(project, first != NULL ? first : "HEAD", WORDS(path));
    if (earlier == NULL) {
      break;
    }
    first = earlier;
    path = path_before(project, path, first);
  }
  return first;
}

// Shared code may be years older than the problem that tests it.
static const char *first_with_code(const Project *project) {
  Project today = *project;
  Words paths = {0};
  FOR_EACH(task, tasks_at(&today, NULL, "the working tree")) {
    FOR_EVERY(program, task->programs) {
      FOR_EVERY(path, paths_in_history(task, program, project->error)) {
        words_add_once(&paths, path);
      }
    }
  }
  const char *const shared = paths.count > 0 ? first_to_touch(project, "HEAD", paths) : NULL;
  const char *const own =
      shared == NULL || project->in_library == NULL ? first_with_folder(project) : NULL;
  return own == NULL || (shared != NULL && checkout_is_ancestor(project->root, shared, own))
             ? shared
             : own;
}

static const char *first_commit(const Project *project) {
  const char *const first =
      project->essentials.count > 0
          ? first_to_touch(project, "HEAD", whole_paths(project, project->essentials))
          : first_with_code(project);
  if (first == NULL) {
    set_error(project->error, "no commit holds %s: commit it first", project->path);
  }
  return first;
}

Commits project_commits(const Project *project, const char *since) {
  Error *const error = project->error;
  const char *const head = checkout_commit(project->root, "HEAD", error);
  if (has_error(error)) {
    return (Commits){0};
  }
  const char *const first =
      since != NULL ? checkout_commit(project->root, since, error) : first_commit(project);
  if (first == NULL) {
    return (Commits){0};
  }
  if (!checkout_is_ancestor(project->root, first, head)) {
    set_error(error, "--since %s is not an ancestor of HEAD", since);
  }
  const Words start = log_entries(project, WORDS("-1", first, "--"));
  if (has_error(error)) {
    return (Commits){0};
  }
  Commits commits = {0};
  APPEND(commits, commit_of(start.items[0]));
  const Words range = WORDS(format("%s..%s", first, head), "--");
  const Words later =
      log_entries(project, words_joined(range, whole_paths(project, project->sources)));
  APPEND_ALL(commits, commits_of(later));
  return commits;
}
