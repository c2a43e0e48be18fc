// What must not outlive the command, whether it returns, fails or is interrupted.
#ifndef HEADROOM_CLEANUP_H
#define HEADROOM_CLEANUP_H

#include <sys/types.h>

// A file or folder to remove at exit, if it is still there.
void cleanup_path(const char *path);

// A child that leads a process group, to be ended at exit unless it has been forgotten.
void cleanup_child(pid_t child);
void cleanup_forget_child(pid_t child);

// A private folder under TMPDIR, made at the first call, which also reclaims the folders of runs
// that were killed outright. The path is absolute.
const char *scratch_folder(void);

// A path in that folder that no other call gives, ending in `name`.
const char *scratch_path(const char *name);

#endif
