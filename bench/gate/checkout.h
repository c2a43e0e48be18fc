// The user's checkout and its history, which the gate only reads. Each failure gives its remedy.
#ifndef HEADROOM_CHECKOUT_H
#define HEADROOM_CHECKOUT_H

#define BASE_FILE ".regress-base"

// The top of the source tree that holds the current folder.
const char *checkout_root(void);

// The commit that `ref` names or, for NULL, the last one that changed BASE_FILE.
const char *checkout_base(const char *root, const char *ref);

// The last commit that changed BASE_FILE, or NULL.
const char *checkout_last_move(const char *root);

// BASE_FILE at a commit, or for NULL in the working tree. Empty where there is none.
const char *checkout_base_file(const char *root, const char *commit);

// Unpacks a commit into the scratch folder, and gives its place.
const char *checkout_unpack(const char *root, const char *commit);

#endif
