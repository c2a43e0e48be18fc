// The files of one version of a git checkout. A program of a commit must be built and run from that
// commit's files alone, so every path into the checkout is redirected to them.
#ifndef HEADROOM_SNAPSHOT_H
#define HEADROOM_SNAPSHOT_H

#include "base/base.h"

typedef struct Snapshot {
  const char *top;     // of the checkout
  const char *root;    // where this version lies: for the working tree, `top` itself
  Words files;         // from the root, in the order of their base names; none that git ignores
  const char *commit;  // NULL for the working tree
  Words untracked;     // files and folders of the working tree that every version shares
  Words lacking;       // submodules that could not be unpacked
  Words environment;   // NAME=VALUE for each variable of ours that had to be redirected
  uint64_t digests[2]; // by Reach, once they are known
  const struct Snapshot *working_tree; // NULL for the working tree itself
} Snapshot;

Snapshot *working_tree_snapshot(const char *top, Words files);
Snapshot *commit_snapshot(const Snapshot *working_tree, const char *root, Words files);

static inline bool is_of_a_commit(const Snapshot *snapshot) {
  return snapshot != NULL && snapshot->working_tree != NULL;
}

// `text`, such as a flag, with each absolute path into the checkout turned to this version. These
// take NULL for files that belong to no version, and then change nothing.
const char *snapshot_redirect(const Snapshot *snapshot, const char *text);
Words snapshot_redirect_all(const Snapshot *snapshot, Words texts);

// The same, but a path stays as it is if the version lacks it: it may be a tool that git ignores.
const char *snapshot_redirect_known(const Snapshot *snapshot, const char *text);

// Whether `text` holds such a path.
bool snapshot_is_named_in(const Snapshot *snapshot, const char *text);

// For what is kept between runs: `text` without the place of this version, and with it again.
const char *snapshot_hide_root(const Snapshot *snapshot, const char *text);
const char *snapshot_restore_root(const Snapshot *snapshot, const char *text);

// For a message: `text` with this version's files named as in the checkout.
static inline const char *snapshot_as_checkout(const Snapshot *snapshot, const char *text) {
  return is_of_a_commit(snapshot) ? replace_all(text, snapshot->root, snapshot->top) : text;
}

// Makes the folders for a new file of a commit. False if that path is taken, or cannot be had.
bool snapshot_make_place(const Snapshot *commit, const char *file);

// Whether a program may depend on a file, by its name: prose, pictures, tests and git's own
// files do not count.
bool may_be_code(const char *path);
bool is_test_data(const char *path);

// What a program may read, where no compiler can tell: all such files, or all but C and C++.
typedef enum Reach { REACH_ALL, REACH_NOT_C } Reach;
uint64_t snapshot_digest(Snapshot *snapshot, Reach reach);

// Adds to a digest the paths of the version's files that have this base name; for NULL, of all.
uint64_t snapshot_digest_paths(const Snapshot *snapshot, uint64_t digest, const char *base_name);

// A source can also name the checkout in ways that nothing redirects. So the working tree is
// watched: each call gives the files that any process has opened there since the last. For a
// snapshot that is not of a commit, it gives none.
Words working_files_opened(const Snapshot *snapshot);

// One of those that differs from the commit's, or NULL. `allowed`, a whole path, may be NULL.
const char *snapshot_stray_file(const Snapshot *snapshot, Words opened, const char *allowed);

// What to say of that file, as a clause.
const char *describe_stray_file(const char *path);

#endif
