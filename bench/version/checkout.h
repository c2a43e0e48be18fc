// The user's checkout and its history, which are only read. Each error gives its remedy.
#ifndef HEADROOM_CHECKOUT_H
#define HEADROOM_CHECKOUT_H

#include "base/base.h"

#define BASE_FILE ".regress-base"

// The top of the repository that holds a file or a folder; and where git keeps its own files.
const char *checkout_top(const char *path, Error *error);
const char *checkout_git_folder(const char *root, Error *error);

// It is an error unless it is a clone with all its commits.
void checkout_check_history(const char *root, Error *error);

// NULL after an error.
const char *checkout_commit(const char *root, const char *ref, Error *error);
Words checkout_parents(const char *root, const char *commit, Error *error);

// Whether the working tree, with its untracked files, is just that commit.
bool checkout_equals(const char *root, const char *commit);

// The commits that changed BASE_FILE, the latest first.
Words checkout_base_file_edits(const char *root);

// BASE_FILE at a commit, or for NULL in the working tree. Empty where there is none.
const char *checkout_base_file(const char *root, const char *commit, Error *error);

// Unpacks a commit into the scratch folder, and gives its place; or NULL.
const char *checkout_unpack(const char *root, const char *commit, Error *error);

// A file or a folder as a commit of its repository holds it; or NULL. The whole commit is unpacked,
// since a source may include what lies beside it. `title` names the commit in an error.
const char *checkout_path_at(const char *path, const char *ref, const char *title, Error *error);

#endif
