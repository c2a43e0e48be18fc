#include "version/checkout.h"

#include <string.h>

#include "process/tool.h"

// For a question to which git may say no.
static Words words_printed(const char *root, Words words) {
  const Completion completion = process_run(&(Command){words, .folder = root});
  return split_blanks(succeeded(&completion) ? completion.out : "");
}

// The first line of `git rev-parse OPTION`, or "".
static const char *ask_clone(const char *folder, const char *option, Error *error) {
  const Completion said =
      process_run(&(Command){WORDS("git", "rev-parse", option), .folder = folder});
  if (said.start_error != 0 || said.signal != 0) {
    set_tool_error(error, "git", "git", describe_ending(&said));
  } else if (!succeeded(&said)) {
    set_error(error, "cannot read the history of %s: git %s\nThis needs a git clone.", folder,
              describe_ending(&said));
  }
  return copy_text(said.out, strcspn(said.out, "\n"));
}

const char *checkout_top(const char *path, Error *error) {
  const char *const whole = absolute_path(check_readable(path, error) ? path : ".");
  const char *const top =
      ask_clone(is_folder(whole) ? whole : parent_folder(whole), "--show-toplevel", error);
  return has_error(error) ? whole : absolute_path(top);
}

const char *checkout_git_folder(const char *root, Error *error) {
  return ask_clone(root, "--absolute-git-dir", error);
}

// The oldest commit of a shallow one seems to add every file, and so would pass for the base.
void checkout_check_history(const char *root, Error *error) {
  if (same_text(ask_clone(root, "--is-shallow-repository", error), "true")) {
    set_error(error, "this clone is shallow, so its base cannot be trusted\n"
                     "Run 'git fetch --unshallow'; in GitHub Actions, set fetch-depth: 0.");
  }
}

const char *checkout_commit(const char *root, const char *ref, Error *error) {
  const Words commit = words_printed(root, WORDS("git", "rev-parse", "--verify", "--quiet",
                                                 "--end-of-options", format("%s^{commit}", ref)));
  if (commit.count == 1) {
    return commit.items[0];
  }
  checkout_git_folder(root, error); // it may be git, or the clone, that is missing
  return set_error(
      error, "'%s' is not a commit of this clone\nCheck the name, or get it with 'git fetch'.",
      ref);
}

Words checkout_parents(const char *root, const char *commit, Error *error) {
  const Command ask = {WORDS("git", "rev-parse", format("%s^@", commit)), .folder = root};
  return split_blanks(tool_run(&ask, "git", error));
}

bool checkout_equals(const char *root, const char *commit) {
  const Completion tracked =
      process_run(&(Command){WORDS("git", "diff", "--quiet", commit, "--", "."), .folder = root});
  return succeeded(&tracked) &&
         words_printed(root, WORDS("git", "ls-files", "--others", "--exclude-standard")).count == 0;
}

Words checkout_base_file_edits(const char *root) {
  return words_printed(root, WORDS("git", "rev-list", "--date-order", "HEAD", "--", BASE_FILE));
}

const char *checkout_base_file(const char *root, const char *commit, Error *error) {
  if (commit == NULL) {
    const char *const path = path_join(root, BASE_FILE);
    return is_file(path) && check_readable(path, error) ? read_text(path) : "";
  }
  // Asked in two steps, so that a failure to read the file cannot pass for its absence.
  const Command find = {WORDS("git", "ls-tree", commit, "--", BASE_FILE), .folder = root};
  const Command show = {WORDS("git", "cat-file", "blob", format("%s:./" BASE_FILE, commit)),
                        .folder = root, .output = scratch_path("base")};
  if (*tool_run(&find, "git", error) == '\0') {
    return "";
  }
  tool_run(&show, "git", error);
  return read_text(show.output);
}

const char *checkout_unpack(const char *root, const char *commit, Error *error) {
  const char *const archive = scratch_path("source.tar");
  const char *const folder = scratch_path("source");
  make_folders(folder);
  const Command steps[] = {
      {WORDS("git", "archive", "--output", archive, commit), .folder = root},
      {WORDS("tar", "-xf", archive), .folder = folder},
  };
  for (size_t i = 0; i < 2; i++) {
    const Completion completion = process_run(&steps[i]);
    if (!succeeded(&completion)) {
      return set_error(error, "cannot unpack %.12s into %s (TMPDIR chooses another place): %s %s",
                       commit, folder, steps[i].words.items[0], describe_ending(&completion));
    }
  }
  return folder;
}

const char *checkout_path_at(const char *path, const char *ref, const char *title, Error *error) {
  const char *const top = checkout_top(path, error);
  const char *const commit = has_error(error) ? NULL : checkout_commit(top, ref, error);
  const char *const folder = commit != NULL ? checkout_unpack(top, commit, error) : NULL;
  if (folder == NULL) {
    return NULL;
  }
  const char *const earlier = format("%s%s", folder, absolute_path(path) + strlen(top));
  return is_folder(earlier) || is_file(earlier)
             ? earlier
             : set_error(error, "%s does not hold %s", title, path);
}
