// A problem as a commit holds it, or as the working tree does.
#ifndef HEADROOM_VERSION_VERSION_H
#define HEADROOM_VERSION_VERSION_H

#include "language/submission.h"

typedef struct Project Project;

typedef struct Version {
  const char *commit;
  Tasks tasks;
} Version;

// Problems that are kept in git.
struct Project {
  const char *path;         // of a problem's folder or zip, or of headroom's source
  const char *root;         // where its BASE_FILE belongs
  const char *build_folder; // for files that git should not see
  const Toolchain *toolchain;
  Error *error;
  Tasks (*load)(const Project *project, const char *commit, const char *title);
  bool takes_plants; // solvers that it builds take the options of probe/plant.c
  LIST_OF(Version) loaded;
};

// The built-in problems, in the checkout that holds the current folder; and a user's own.
Project solvers_project(const Toolchain *toolchain, Error *error);
Project package_project(const char *path, const Toolchain *toolchain, Error *error);

// For a NULL commit, the working tree's. `title` names that version in messages. The tasks are not
// yet prepared. There are none after an error. A commit is loaded only once.
Tasks tasks_at(Project *project, const char *commit, const char *title);

#endif
