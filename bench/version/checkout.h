// The user's checkout and its history, which are only read. Each failure gives its remedy.
#ifndef HEADROOM_CHECKOUT_H
#define HEADROOM_CHECKOUT_H

#include "base/base.h"

#define BASE_FILE ".regress-base"

// The top of the source tree that holds the current folder.
const char *checkout_root(void);

// For a user's own problem: its folder if BASE_FILE lies there, or else the top of its repository.
const char *checkout_root_of(const char *package);
const char *checkout_top(const char *folder);

// Where git keeps its own files.
const char *checkout_git_folder(const char *root);

// Exits unless it is a clone with all its commits.
void checkout_require_history(const char *root);

const char *checkout_commit(const char *root, const char *ref);
Words checkout_parents(const char *root, const char *commit);

// Whether the working tree, with its untracked files, is just that commit.
bool checkout_equals(const char *root, const char *commit);

// The commits that changed BASE_FILE, the latest first.
Words checkout_base_file_edits(const char *root);

// BASE_FILE at a commit, or for NULL in the working tree. Empty where there is none.
const char *checkout_base_file(const char *root, const char *commit);

// Unpacks a commit into the scratch folder, and gives its place.
const char *checkout_unpack(const char *root, const char *commit);

// A file or a folder as a commit of its repository holds it, or NULL if that lacks it. The whole
// commit is unpacked, since a source may include what lies beside it. The second exits instead.
const char *checkout_path_at(const char *path, const char *commit);
const char *checkout_version_of(const char *path, const char *ref);

#endif
