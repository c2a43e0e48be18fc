#include "version/checkout.h"

#include <string.h>

#include "process/process.h"

const char *checkout_root(void) {
  const char *folder = absolute_path(".");
  while (!is_file(path_join(folder, "bench/probe/CMakeLists.txt"))) {
    if (same_text(folder, "/")) {
      fail(EXIT_TROUBLE,
           "this compares versions of headroom's source: run it in a checkout, or name a "
           "problem of your own");
    }
    folder = parent_folder(folder);
  }
  return folder;
}

// For a question to which git may say no.
static Completion ask_git(const char *root, Words words) {
  const Completion completion = process_run(&(Command){words, .folder = root});
  if (completion.start_error != 0 || completion.signal != 0) {
    tool_fail("git", "git", describe_ending(&completion));
  }
  return completion;
}

const char *checkout_top(const char *folder) {
  const Completion top = ask_git(folder, WORDS("git", "rev-parse", "--show-toplevel"));
  if (!succeeded(&top)) {
    fail(EXIT_TROUBLE, "cannot read the history of %s: git %s\nThis needs a git clone.", folder,
         describe_ending(&top));
  }
  return absolute_path(copy_text(top.out, strcspn(top.out, "\n")));
}

const char *checkout_root_of(const char *package) {
  const char *const path = absolute_path(package);
  return is_file(path_join(path, BASE_FILE))
             ? path
             : checkout_top(is_folder(path) ? path : parent_folder(path));
}

const char *checkout_git_folder(const char *root) {
  const Command ask = {WORDS("git", "rev-parse", "--absolute-git-dir"), .folder = root};
  return trim(tool_run(&ask, "git"));
}

void checkout_require_history(const char *root) {
  const Completion shallow = ask_git(root, WORDS("git", "rev-parse", "--is-shallow-repository"));
  if (!succeeded(&shallow)) {
    fail(EXIT_TROUBLE, "cannot read the history of %s: git %s\nThe gate needs a git clone.", root,
         describe_ending(&shallow));
  }
  // Its oldest commit seems to add every file, and so would pass for the base.
  if (same_text(trim(shallow.out), "true")) {
    fail(EXIT_TROUBLE, "this clone is shallow, so its base cannot be trusted\n"
                       "Run 'git fetch --unshallow'; in GitHub Actions, set fetch-depth: 0.");
  }
}

static Words words_printed(const char *root, Words words) {
  const Completion completion = ask_git(root, words);
  return split_blanks(succeeded(&completion) ? completion.out : "");
}

const char *checkout_commit(const char *root, const char *ref) {
  const Words commit = words_printed(root, WORDS("git", "rev-parse", "--verify", "--quiet",
                                                 "--end-of-options", format("%s^{commit}", ref)));
  if (commit.count != 1) {
    fail(EXIT_TROUBLE,
         "'%s' is no commit of this clone\nCheck the name, or get it with 'git fetch'.", ref);
  }
  return commit.items[0];
}

Words checkout_parents(const char *root, const char *commit) {
  const Command ask = {WORDS("git", "rev-parse", format("%s^@", commit)), .folder = root};
  return split_blanks(tool_run(&ask, "git"));
}

bool checkout_equals(const char *root, const char *commit) {
  const Completion tracked = ask_git(root, WORDS("git", "diff", "--quiet", commit, "--", "."));
  return succeeded(&tracked) &&
         words_printed(root, WORDS("git", "ls-files", "--others", "--exclude-standard")).count == 0;
}

Words checkout_base_file_edits(const char *root) {
  return words_printed(root, WORDS("git", "rev-list", "--date-order", "HEAD", "--", BASE_FILE));
}

const char *checkout_base_file(const char *root, const char *commit) {
  if (commit == NULL) {
    const char *const path = path_join(root, BASE_FILE);
    return is_file(path) ? read_text(path) : "";
  }
  // Asked in two steps, so that a failure to read the file cannot pass for its absence.
  const Command find = {WORDS("git", "ls-tree", commit, "--", BASE_FILE), .folder = root};
  const Command show = {WORDS("git", "cat-file", "blob", format("%s:./" BASE_FILE, commit)),
                        .folder = root, .output = scratch_path("base")};
  if (*tool_run(&find, "git") == '\0') {
    return "";
  }
  tool_run(&show, "git");
  return read_text(show.output);
}

const char *checkout_unpack(const char *root, const char *commit) {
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
      fail(EXIT_TROUBLE, "cannot unpack %.12s into %s (TMPDIR chooses another place): %s %s",
           commit, folder, steps[i].words.items[0], describe_ending(&completion));
    }
  }
  return folder;
}

static const char *top_above(const char *path) {
  return checkout_top(is_folder(path) ? path : parent_folder(path));
}

const char *checkout_path_at(const char *path, const char *commit) {
  const char *const whole = absolute_path(path);
  const char *const top = top_above(whole);
  const char *const earlier = format("%s%s", checkout_unpack(top, commit), whole + strlen(top));
  return is_folder(earlier) || is_file(earlier) ? earlier : NULL;
}

const char *checkout_version_of(const char *path, const char *ref) {
  const char *const earlier =
      checkout_path_at(path, checkout_commit(top_above(absolute_path(path)), ref));
  if (earlier == NULL) {
    fail(EXIT_TROUBLE, "the commit %s does not hold %s", ref, path);
  }
  return earlier;
}
