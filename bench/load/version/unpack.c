// The snapshots of a checkout: of its working tree, and of commits, which are unpacked.
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "load/version/checkout.h"
#include "load/version/git.h"

#define SUBMODULE_MODE "160000 "

typedef struct KnownSnapshot {
  const char *name; // the top, and the commit
  Snapshot *snapshot;
} KnownSnapshot;

static bool is_repository(const char *folder) {
  return access(path_join(folder, ".git"), F_OK) == 0;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the submodules are nested.
static Words working_files(const char *folder, const char *prefix, Error *error) {
  Words files = {0};
  FOR_EVERY(name, git_entries(folder, WORDS("ls-files", "-zco", "--exclude-standard"), error)) {
    const char *const path = path_join(folder, name);
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISDIR(status.st_mode)) {
      APPEND(files, format("%s%s", prefix, name));
    } else if (is_repository(path)) {
      APPEND_ALL(files, working_files(path, path_join(format("%s%s", prefix, name), ""), error));
    }
  }
  return files;
}

// Where git may keep the submodule that a commit has at `path`: there, or under its name. One that
// was removed names a work tree that is gone, so each command here is given another.
static Words places_of_submodule(const char *repository, const char *commit, const char *path) {
  Words places = {0};
  if (is_repository(path_join(repository, path))) {
    APPEND(places, path_join(repository, path));
  }
  const Completion modules = git_ask(repository, WORDS("--work-tree=.", "config", "--blob",
                                                       format("%s:.gitmodules", commit), "--list"));
  const char *const ending = format(".path=%s", path);
  FOR_EVERY(line, split(modules.out, "\n")) {
    if (starts_with(line, "submodule.") && ends_with(line, ending)) {
      const char *const name = line + strlen("submodule.");
      const Completion store =
          git_ask(repository, WORDS("--work-tree=.", "rev-parse", "--path-format=absolute",
                                    "--git-common-dir"));
      APPEND(places, format("%s/modules/%.*s", trim(store.out),
                            (int)(strlen(name) - strlen(ending)), name));
    }
  }
  return FILTER(Words, place, places, is_folder(place));
}

// For each of git's filters, such as Git LFS, an option that gives it these settings.
static Words filter_options(const char *repository, Words settings) {
  const Completion listed = git_ask(repository, WORDS("--work-tree=.", "config", "--name-only",
                                                      "--get-regexp", "^filter\\..*\\."));
  Words options = {0};
  FOR_EVERY(key, split(listed.out, "\n")) {
    FOR_EVERY(setting, settings) {
      APPEND(options, "-c");
      APPEND(options, format("%.*s.%s", (int)(strrchr(key, '.') - key), key, setting));
    }
  }
  return options;
}

// A commit on its way into a folder, through an index of its own.
typedef struct Extraction {
  const char *repository;
  const char *commit;
  const char *folder;
  const char *index;
  Error *error;
} Extraction;

static void run_git(const Extraction *extraction, Words arguments, const char *input) {
  if (has_error(extraction->error)) {
    return;
  }
  const Words options = WORDS("-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false",
                              "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null",
                              format("--work-tree=%s", extraction->folder));
  Command command = git_command(extraction->repository, words_joined(options, arguments));
  command.input = input;
  command.environment = WORDS_AND(
      command.environment, format("GIT_INDEX_FILE=%s", extraction->index), "GIT_TERMINAL_PROMPT=0");
  const Completion completion = process_run(&command);
  if (!succeeded(&completion)) {
    set_error(extraction->error,
              "cannot unpack %.12s into %s (TMPDIR chooses another place): git %s",
              extraction->commit, scratch_folder(), describe_ending(&completion));
  }
}

static void check_out(const Extraction *extraction, Words files, Words filter_settings) {
  if (files.count == 0) {
    return;
  }
  const char *const list = scratch_path("files");
  FILE *const stream = create_file(list);
  FOR_EVERY(file, files) {
    fwrite(file, 1, strlen(file) + 1, stream);
  }
  finish_file(stream, list);
  run_git(extraction,
          WORDS_AND(filter_options(extraction->repository, filter_settings), "checkout-index", "-z",
                    "--stdin"),
          list);
}

// Each is MODE TYPE ID, a tab, and the name.
static const char *name_of_entry(const char *entry) { return entry + strcspn(entry, "\t") + 1; }

// git archive would leave out what is marked export-ignore. A commit's tests are never run, so none
// is downloaded; and since not every test is known by its name, no download must succeed.
static void write_files(const Extraction *extraction, Words entries) {
  make_folders(path_join(extraction->folder, ".git")); // empty: it only marks the top
  Words tests = {0};
  Words others = {0};
  FOR_EVERY(entry, entries) {
    Words *const list = is_test_data(name_of_entry(entry)) ? &tests : &others;
    APPEND(*list, name_of_entry(entry));
  }
  run_git(extraction, WORDS("read-tree", "--no-recurse-submodules", extraction->commit), NULL);
  check_out(extraction, others, WORDS("required=false"));
  check_out(extraction, tests, WORDS("required=false", "smudge=", "process="));
}

// NULL if none of them does.
static const char *first_that_holds(Words repositories, const char *commit) {
  FOR_EVERY(repository, repositories) {
    const Completion said = git_ask(
        repository, WORDS("--work-tree=.", "cat-file", "-e", format("%s^{commit}", commit)));
    if (succeeded(&said)) {
      return repository;
    }
  }
  return NULL;
}

// A submodule that the checkout itself lacks may well be needed by nothing.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the submodules are nested.
static void unpack(Snapshot *into, const char *repository, const char *commit, const char *prefix,
                   Error *error) {
  const Words entries =
      git_entries(repository, WORDS("--work-tree=.", "ls-tree", "-rz", commit), error);
  write_files(&(Extraction){.repository = repository,
                            .commit = commit,
                            .folder = path_join(into->root, prefix),
                            .index = scratch_path("index"),
                            .error = error},
              entries);
  FOR_EVERY(entry, entries) {
    const char *const name = name_of_entry(entry);
    const char *const path = format("%s%s", prefix, name);
    if (!starts_with(entry, SUBMODULE_MODE)) {
      APPEND(into->files, path);
      continue;
    }
    const char *const wanted = split_blanks(entry).items[2];
    const char *const place =
        first_that_holds(places_of_submodule(repository, commit, name), wanted);
    if (place != NULL) {
      unpack(into, place, wanted, path_join(path, ""), error);
    } else if (is_repository(path_join(into->top, path))) {
      set_error(
          error, "the submodule %s lacks the commit %.12s, which %.12s needs\nRun: %s", path,
          wanted, commit,
          shell_command(WORDS("git", "-C", path_join(into->top, path), "fetch", "origin", wanted)));
    } else {
      APPEND(into->lacking, path);
    }
  }
}

static Snapshot *unpack_commit(const Snapshot *working_tree, const char *commit, Error *error) {
  Snapshot unpacked = {.top = working_tree->top,
                       .root = link_surroundings(working_tree->top, scratch_path("commit"))};
  unpack(&unpacked, working_tree->top, commit, "", error);
  Snapshot *const snapshot = commit_snapshot(working_tree, unpacked.root,
                                             checkout_own_files(unpacked.top, unpacked.files));
  snapshot->lacking = unpacked.lacking;
  snapshot->commit = commit;
  return snapshot;
}

// NOLINTNEXTLINE(misc-no-recursion): once, for the working tree.
Snapshot *checkout_snapshot(const char *top, const char *commit, Error *error) {
  static LIST_OF(KnownSnapshot) known;
  const char *const name = format("%s\n%s", top, commit != NULL ? commit : "");
  const KnownSnapshot *const found = find_named(NAMED(known), name);
  if (found != NULL) {
    return found->snapshot;
  }
  const Snapshot *const working_tree = commit != NULL ? checkout_snapshot(top, NULL, error) : NULL;
  if (has_error(error)) {
    return NULL;
  }
  Snapshot *const snapshot =
      working_tree != NULL
          ? unpack_commit(working_tree, commit, error)
          : working_tree_snapshot(top, checkout_own_files(top, working_files(top, "", error)));
  if (has_error(error)) {
    return NULL;
  }
  APPEND(known, (KnownSnapshot){name, snapshot});
  return snapshot;
}

typedef struct KnownUntracked {
  const char *top;
  Words paths;
} KnownUntracked;

// git ends the name of a folder with a slash, and that of a repository even without --directory.
static Words untracked_in(const char *top, Error *error) {
  static LIST_OF(KnownUntracked) known;
  if (find_named(NAMED(known), top) == NULL) {
    Words paths =
        git_entries(top, WORDS("ls-files", "-zoi", "--exclude-standard", "--directory"), error);
    APPEND_ALL(paths,
               FILTER(Words, path,
                      git_entries(top, WORDS("ls-files", "-zo", "--exclude-standard"), error),
                      ends_with(path, "/")));
    paths = MAP(Words, path, checkout_own_files(top, paths), join(split(path, "/"), "/"));
    APPEND(known, (KnownUntracked){.top = top, .paths = paths});
  }
  return ((const KnownUntracked *)find_named(NAMED(known), top))->paths;
}

void share_untracked(Snapshot *snapshot, Error *error) {
  if (snapshot->untracked.count > 0 || !is_repository(snapshot->top)) {
    return;
  }
  snapshot->untracked = untracked_in(snapshot->top, error);
  if (!is_of_a_commit(snapshot)) {
    snapshot->files =
        FILTER(Words, file, snapshot->files,
               !ANY(other, snapshot->untracked, starts_with(file, path_join(other, ""))));
    return;
  }
  FOR_EVERY(path, snapshot->untracked) {
    const char *const link = path_join(snapshot->root, path);
    if (snapshot_make_place(snapshot, path) && symlink(path_join(snapshot->top, path), link) != 0) {
      set_errno_error(error, "cannot make the link %s", link);
    }
  }
}

const char *describe_lacking(const Snapshot *snapshot) {
  return snapshot == NULL || snapshot->lacking.count == 0
             ? ""
             : format(" (this clone lacks its submodule %s: try 'git submodule update --init')",
                      join(snapshot->lacking, ", "));
}
