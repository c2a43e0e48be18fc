#include "model/snapshot.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#define HIDDEN_ROOT "\2"

// Any of these may stand between two paths, as in PYTHONPATH or in -Wl,-rpath=DIR.
#define PATH_BREAKS ":,;= \t\"'"

static int compare_base_names(const void *left, const void *right) {
  const char *const first = *(const char *const *)left;
  const char *const second = *(const char *const *)right;
  const int order = strcmp(basename_of(first), basename_of(second));
  return order != 0 ? order : strcmp(first, second);
}

Snapshot *working_tree_snapshot(const char *top, Words files) {
  SORT(files, compare_base_names);
  return NEW(Snapshot, {.top = top, .root = top, .files = files});
}

// The shortest start of `path` that leads into the checkout, through links too; or 0.
static size_t length_into(const Snapshot *snapshot, const char *path, char real[PATH_MAX]) {
  for (size_t length = 1; path[length - 1] != '\0'; length++) {
    if (strchr("/" PATH_BREAKS, path[length]) != NULL &&
        realpath(copy_text(path, length), real) != NULL && lies_inside(real, snapshot->top)) {
      return starts_with(path, scratch_folder()) ? 0 : length;
    }
  }
  return 0;
}

static const char *redirected(const Snapshot *snapshot, const char *text, const char *root,
                              bool only_known) {
  const char *done = "";
  while (*text != '\0') {
    const size_t option = *text == '-' || *text == '@' ? strcspn(text, "/." PATH_BREAKS) : 0;
    char real[PATH_MAX];
    const size_t length = text[option] == '/' ? length_into(snapshot, text + option, real) : 0;
    const char *const rest = text + (length > 0 ? option + length : 0);
    size_t tail = strcspn(rest, PATH_BREAKS);
    const char *const target =
        length > 0 ? format("%s%s%.*s", root, real + strlen(snapshot->top), (int)tail, rest) : NULL;
    const bool moves = target != NULL && (!only_known || access(target, F_OK) == 0);
    const char *const end = rest + tail + (rest[tail] != '\0');
    done = moves ? format("%s%.*s%s%.1s", done, (int)option, text, target, rest + tail)
                 : format("%s%.*s", done, (int)(end - text), text);
    text = end;
  }
  return done;
}

const char *snapshot_redirect(const Snapshot *snapshot, const char *text) {
  return snapshot != NULL ? redirected(snapshot, text, snapshot->root, false) : text;
}

Words snapshot_redirect_all(const Snapshot *snapshot, Words texts) {
  return MAP(Words, text, texts, snapshot_redirect(snapshot, text));
}

const char *snapshot_redirect_known(const Snapshot *snapshot, const char *text) {
  return is_of_a_commit(snapshot) ? redirected(snapshot, text, snapshot->root, true) : text;
}

bool snapshot_is_named_in(const Snapshot *snapshot, const char *text) {
  return snapshot != NULL && !same_text(redirected(snapshot, text, HIDDEN_ROOT, false), text);
}

static Words redirected_environment(const Snapshot *snapshot) {
  Words changes = {0};
  for (char **setting = environ; *setting != NULL; setting++) {
    const char *const name = copy_text(*setting, strcspn(*setting, "="));
    if (words_contain(WORDS("HOME", "PWD", "OLDPWD", "TMPDIR", "_"), name) ||
        starts_with(name, "GIT_") || starts_with(name, "XDG_")) {
      continue;
    }
    const bool finds_code =
        !same_text(name, "PATH") && (ends_with(name, "PATH") || ends_with(name, "FLAGS"));
    const char *const changed = redirected(snapshot, *setting, snapshot->root, !finds_code);
    if (!same_text(changed, *setting)) {
      APPEND(changes, changed);
    }
  }
  return changes;
}

Snapshot *commit_snapshot(const Snapshot *working_tree, const char *root, Words files) {
  Snapshot *const snapshot = working_tree_snapshot(working_tree->top, files);
  snapshot->root = root;
  snapshot->working_tree = working_tree;
  snapshot->environment = redirected_environment(snapshot);
  return snapshot;
}

const char *snapshot_hide_root(const Snapshot *snapshot, const char *text) {
  return snapshot != NULL ? replace_all(text, snapshot->root, HIDDEN_ROOT) : text;
}

const char *snapshot_restore_root(const Snapshot *snapshot, const char *text) {
  return snapshot != NULL ? replace_all(text, HIDDEN_ROOT, snapshot->root) : text;
}

// config.h.in is none.
bool is_test_data(const char *path) {
  return has_extension(path, ".in .ans .out") &&
         !has_extension(stem_of(path), ".h .hpp .c .cpp .py .rs .sh .cmake");
}

bool may_be_code(const char *path) {
  return !starts_with(path, ".git") && !same_text(basename_of(path), ".regress-base") &&
         !is_test_data(path) && !has_extension(path, ".md .rst .tex .pdf .html .svg .png .jpg");
}

uint64_t snapshot_digest(Snapshot *snapshot, Reach reach) {
  if (snapshot->digests[reach] == 0) {
    uint64_t digest = 1;
    FOR_EVERY(file, snapshot->files) {
      const char *const path = path_join(snapshot->root, file);
      char target[PATH_MAX];
      const ssize_t length = readlink(path, target, sizeof target);
      digest =
          length > 0 ? digest_bytes(digest_text(digest, file), target, (size_t)length) : digest;
      if (may_be_code(file) && is_file(path) && access(path, R_OK) == 0 &&
          (reach == REACH_ALL || !has_extension(file, ".c .h .cc .cpp .cxx .hh .hpp .hxx"))) {
        digest = digest_file(digest_text(digest, file), path);
      }
    }
    snapshot->digests[reach] = digest;
  }
  return snapshot->digests[reach];
}

uint64_t snapshot_digest_paths(const Snapshot *snapshot, uint64_t digest, const char *base_name) {
  const Words files = snapshot->files;
  size_t first = 0;
  for (size_t end = files.count; first < end && base_name != NULL;) {
    const size_t middle = (first + end) / 2;
    if (strcmp(basename_of(files.items[middle]), base_name) < 0) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  for (; first < files.count &&
         (base_name == NULL || same_text(basename_of(files.items[first]), base_name));
       first++) {
    digest = digest_text(digest, files.items[first]);
  }
  return digest;
}

bool snapshot_make_place(const Snapshot *commit, const char *file) {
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
