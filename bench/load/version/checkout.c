#include "load/version/checkout.h"

#include <string.h>
#include <unistd.h>

#include "load/version/git.h"
#include "process/cache.h"

// For a question to which git may say no.
static Words words_printed(const char *root, Words arguments) {
  const Completion completion = git_ask(root, arguments);
  return split_blanks(succeeded(&completion) ? completion.out : "");
}

// The first line of `git rev-parse OPTION`, or "".
static const char *ask_clone(const char *folder, const char *option, Error *error) {
  const char *const said = git_answer(folder, WORDS("rev-parse", option), error);
  return copy_text(said, strcspn(said, "\n"));
}

// git is asked where it would first look, so that many problems share the question.
const char *checkout_top(const char *path, Error *error) {
  const char *const whole = absolute_path(check_readable(path, error) ? path : ".");
  const char *const start = is_folder(whole) ? whole : parent_folder(whole);
  const char *folder = start;
  while (!same_text(folder, "/") && access(path_join(folder, ".git"), F_OK) != 0) {
    folder = parent_folder(folder);
  }
  const char *const top =
      ask_clone(same_text(folder, "/") ? start : folder, "--show-toplevel", error);
  return has_error(error) ? whole : absolute_path(top);
}

const char *checkout_git_folder(const char *root, Error *error) {
  return ask_clone(root, "--absolute-git-dir", error);
}

static bool is_shallow(const char *root) {
  return words_contain(words_printed(root, WORDS("rev-parse", "--is-shallow-repository")), "true");
}

const char *checkout_commit(const char *root, const char *ref, Error *error) {
  const Words commit = words_printed(root, WORDS("rev-parse", "--verify", "--quiet",
                                                 "--end-of-options", format("%s^{commit}", ref)));
  if (commit.count == 1) {
    return commit.items[0];
  }
  checkout_git_folder(root, error); // it may be git, or the clone, that is missing
  return set_error(error, "'%s' is not a commit of this clone\n%s", ref,
                   is_shallow(root) ? "The clone is shallow. " UNSHALLOW_REMEDY
                                    : "Check the name, or get it with 'git fetch'.");
}

Words checkout_parents(const char *root, const char *commit, Error *error) {
  return split_blanks(git_answer(root, WORDS("rev-parse", format("%s^@", commit)), error));
}

bool checkout_is_ancestor(const char *root, const char *commit, const char *later) {
  const Completion said = git_ask(root, WORDS("merge-base", "--is-ancestor", commit, later));
  return succeeded(&said);
}

bool checkout_is_cut_at(const char *root, const char *commit) {
  if (!is_shallow(root) ||
      words_printed(root, WORDS("rev-parse", format("%s^@", commit))).count > 0) {
    return false;
  }
  const Words stored = words_printed(root, WORDS("cat-file", "commit", commit));
  return stored.count > 2 && same_text(stored.items[2], "parent"); // after "tree ID"
}

// Those of this machine that change while headroom runs. Some CI systems keep only a cache that
// lies inside the checkout. Compilers then use the same one.
static Words busy_folders(const char *top) {
  Words folders = WORDS(scratch_folder());
  if (cache_home() != NULL && is_folder(cache_home())) {
    const char *const home = absolute_path(cache_home());
    APPEND(folders, lies_inside(top, home) ? path_join(home, "headroom") : home);
  }
  return FILTER(Words, folder, folders, !lies_inside(top, folder));
}

Words checkout_own_files(const char *top, Words files) {
  const Words folders = busy_folders(top);
  Words own = {0};
  FOR_EVERY(file, files) {
    const char *const path = path_join(top, file);
    if (!ANY(folder, folders, lies_inside(path, folder)) && strstr(path, "/__pycache__/") == NULL) {
      APPEND(own, file);
    }
  }
  return own;
}

bool checkout_equals(const char *root, const char *commit) {
  const Completion tracked =
      git_ask(root, WORDS("diff", "--quiet", "--ignore-submodules=none", commit, "--", "."));
  if (!succeeded(&tracked)) {
    return false;
  }
  Error ignored = {0};
  const Words untracked =
      git_entries(root, WORDS("ls-files", "-zo", "--exclude-standard"), &ignored);
  return checkout_own_files(root, untracked).count == 0;
}

Words checkout_base_file_edits(const char *root) {
  return words_printed(root, WORDS("rev-list", "--date-order", "HEAD", "--", BASE_FILE));
}

const char *checkout_base_file(const char *root, const char *commit, Error *error) {
  if (commit == NULL) {
    const char *const path = path_join(root, BASE_FILE);
    return is_file(path) && check_readable(path, error) ? read_text(path) : "";
  }
  // Asked in two steps, so that a failure to read the file cannot pass for its absence.
  if (*git_answer(root, WORDS("ls-tree", commit, "--", BASE_FILE), error) == '\0') {
    return "";
  }
  const Words arguments = WORDS("cat-file", "blob", format("%s:./" BASE_FILE, commit));
  const char *const text = git_answer(root, arguments, error);
  if (!starts_with(text, "\xFF\xFE") && !starts_with(text, "\xFE\xFF")) {
    return without_byte_order_mark(text);
  }
  Command show = git_command(root, arguments); // UTF-16 has zero bytes, and needs a file
  show.output = scratch_path("base");
  tool_run(&show, "git", error);
  return read_text(show.output);
}

// A commit's tests are not downloaded, so of one that Git LFS keeps only the name is known.
static bool seems_the_same(const char *path, const char *old) {
  return is_file(path) && is_file(old) &&
         (digest_file(0, old) == digest_file(0, path) ||
          starts_with(file_start(old), "version https://git-lfs"));
}

// How many of the folder's files that other folder of the commit has, with the same contents.
static size_t files_in_common(Words files, const char *folder, const char *other) {
  return COUNT(file, files, seems_the_same(path_join(folder, file), path_join(other, file)));
}

// The working tree's files in that folder, named from it.
static Words files_inside(const Snapshot *snapshot, const char *folder) {
  const char *const prefix = path_join(folder + strlen(snapshot->top) + 1, "");
  Words files = {0};
  FOR_EVERY(file, snapshot->working_tree->files) {
    if (starts_with(file, prefix)) {
      APPEND(files, file + strlen(prefix));
    }
  }
  return files;
}

// The commit's folders that held one of these files, which is now gone from there.
static Words former_folders(const Snapshot *snapshot, Words files) {
  Words folders = {0};
  FOR_EVERY(old, snapshot->files) {
    if (is_file(path_join(snapshot->top, old))) {
      continue;
    }
    FOR_EVERY(file, files) {
      if (ends_with(old, format("/%s", file))) {
        const char *const folder = copy_text(old, strlen(old) - strlen(file) - 1);
        words_add_once(&folders, path_join(snapshot->root, folder));
        break;
      }
    }
  }
  return folders;
}

// A folder that was moved since: of those that are gone, one with most of its files.
static const char *place_before_move(const Snapshot *snapshot, const char *folder) {
  const Words files = files_inside(snapshot, folder);
  const char *best = NULL;
  size_t most = 0;
  FOR_EVERY(other, former_folders(snapshot, files)) {
    const size_t common = files_in_common(files, folder, other);
    if (common > most) {
      best = other;
      most = common;
    }
  }
  return 2 * most >= files.count ? best : NULL;
}

const char *checkout_path_in(const Snapshot *snapshot, const char *path) {
  const char *const whole = absolute_path(path);
  const char *const same = format("%s%s", snapshot->root, whole + strlen(snapshot->top));
  if (is_folder(same) || is_file(same)) {
    return same;
  }
  return is_folder(whole) && is_of_a_commit(snapshot) ? place_before_move(snapshot, whole) : NULL;
}
