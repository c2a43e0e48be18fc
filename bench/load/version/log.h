// The commits of a project's first-parent line.
#ifndef HEADROOM_LOG_H
#define HEADROOM_LOG_H

#include "load/version/version.h"

typedef struct Commit {
  const char *hash;
  const char *date; // 2000-01-31
  const char *subject;
} Commit;

typedef LIST_OF(Commit) Commits;

// From `since` or, for NULL, from where the project or its shared code first appears, up to HEAD.
// After the first, only those that change a file which may be code. None after an error.
Commits project_commits(const Project *project, const char *since);

#endif
