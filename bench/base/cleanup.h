// What must not outlive the command, whether it returns, fails or is interrupted.
#ifndef HEADROOM_CLEANUP_H
#define HEADROOM_CLEANUP_H

#include <sys/types.h>

// A file or folder to remove at exit, if it is still there.
void cleanup_path(const char *path);

// A child that leads a process group, to be ended at exit unless it has been forgotten.
void cleanup_child(pid_t child);
void cleanup_forget_child(pid_t child);

// Once anything is registered, Ctrl-C only sets a flag. This acts on it: it cleans up and dies of
// the same signal. Waiting for a child and reporting progress both call it.
void cleanup_if_interrupted(void);

// A private folder under TMPDIR, made at the first call. The path is absolute.
const char *scratch_folder(void);

// A path in that folder that no other call gives, ending in `name`.
const char *scratch_path(const char *name);

#endif
