// A problem as a commit holds it, or as the working tree does.
#ifndef HEADROOM_VERSION_VERSION_H
#define HEADROOM_VERSION_VERSION_H

#include "load/load.h"

// Of a version of a built-in problem: the name of what its solver runs without options.
#define DEFAULT_PROGRAM "default"

typedef struct Project Project;

typedef struct Version {
  const char *commit;
  Tasks tasks;
} Version;

// Problems that are kept in git.
struct Project {
  const char *path;                        // of a problem's folder or zip, or of headroom's source
  const struct LibraryProblem *in_library; // or NULL. `path` is then the library's top
  const char *root;                        // where its BASE_FILE belongs
  const char *build_folder;                // for files that git should not see
  const Toolchain *toolchain;
  Error *error;
  // Of one version: `path` and the toolchain are that version's.
  Tasks (*load)(const Project *project, const char *path, const Toolchain *toolchain,
                const char *title);
  Words sources;    // the only paths, from `path`, that its programs are built from; none for any
  Words essentials; // of those, it cannot be measured until it has one of these
  const char *name; // for its one problem, in place of the folder's; or NULL
  bool of_kernels;  // its task is that of its kernels. Loading the working tree sets this too
  bool takes_injections; // solvers that it builds take the options of
                         // programs/runner/builtin/inject.c
  LIST_OF(Version) loaded;
};

// The built-in problems, in the checkout that holds the current folder; and a user's own.
Project solvers_project(const Toolchain *toolchain, Error *error);
Project package_project(ProblemPlace place, const Toolchain *toolchain, Error *error);

// For a NULL commit, the working tree's. `title` names that version in messages. The tasks are not
// yet prepared. There are none after an error. A commit is loaded only once.
Tasks tasks_at(Project *project, const char *commit, const char *title);

// The files of a commit. NULL after an error.
Snapshot *project_snapshot(const Project *project, const char *commit);

bool project_exists_at(const Project *project, const char *commit);

// Frees the disk space of a loaded commit's tests, which nothing may then run.
void project_drop_tests(const Project *project, const char *commit);

// A solution's file or folder, as a commit of its own repository holds it. NULL after an error.
Program *program_at(const char *path, const char *ref, const Toolchain *toolchain, Error *error);

#endif
