// The user's checkout and its history, which are only read. Each error gives its remedy.
#ifndef HEADROOM_CHECKOUT_H
#define HEADROOM_CHECKOUT_H

#include "model/snapshot.h"

#define BASE_FILE ".regress-base"
#define UNSHALLOW_REMEDY "Run 'git fetch --unshallow'; in GitHub Actions, set fetch-depth: 0."

// The top of the repository that holds a file or a folder; and where git keeps its own files.
const char *checkout_top(const char *path, Error *error);
const char *checkout_git_folder(const char *root, Error *error);

// NULL after an error.
const char *checkout_commit(const char *root, const char *ref, Error *error);
Words checkout_parents(const char *root, const char *commit, Error *error);

// A commit is its own ancestor.
bool checkout_is_ancestor(const char *root, const char *commit, const char *later);

// Whether a shallow clone ends at this commit, which then seems to add every file.
bool checkout_is_cut_at(const char *root, const char *commit);

// Of files that are named from `top`, those that belong to a version: none of a cache's.
Words checkout_own_files(const char *top, Words files);

// Whether the working tree, with its untracked files, is just that commit.
bool checkout_equals(const char *root, const char *commit);

// The commits that changed BASE_FILE, the latest first.
Words checkout_base_file_edits(const char *root);

// BASE_FILE at a commit, or for NULL in the working tree. Empty where there is none.
const char *checkout_base_file(const char *root, const char *commit, Error *error);

// The files of a commit, with its submodules, in the scratch folder; for NULL, of the working tree.
// Each is made once. NULL after an error.
Snapshot *checkout_snapshot(const char *top, const char *commit, Error *error);

// Lets a version use what git ignores in the working tree, and other repositories that were cloned
// into it. A library often gets its dependencies so.
void share_untracked(Snapshot *snapshot, Error *error);

// A remark in brackets if some submodule is not in it, or "".
const char *describe_lacking(const Snapshot *snapshot);

// Where a version has that file or folder of the checkout, even if the folder has been moved since;
// or NULL.
const char *checkout_path_in(const Snapshot *snapshot, const char *path);

#endif
