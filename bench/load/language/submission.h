// Somebody's file or folder as a program: a source built as a judge would, an executable, a script,
// or a pair of command lines.
#ifndef HEADROOM_SUBMISSION_H
#define HEADROOM_SUBMISSION_H

#include "load/language/language.h"
#include "model/task.h"

typedef struct Origin {
  const char *root; // the other paths start here, and nothing is written here
  const char *path;
  const char *language;       // by name, or NULL to go by the extension
  const char *main;           // among a folder's files: its path, its stem, a class or NULL
  Words includes;             // folders of headers
  bool helper;                // a generator or a checker, which need not start PyPy
  bool from_a_contest;        // its first line chooses at most between Python 2 and 3
  const char *standard;       // the compiler's option for the standard to try first, or NULL
  const Inclusion *inclusion; // in place of the toolchain's, or NULL
} Origin;

// Not yet built, and with the files that the toolchain adds to its language. One that this machine
// cannot run is skipped. A file that cannot be read is an error.
Program *program_of_origin(const char *name, Origin origin, const Toolchain *toolchain,
                           Error *error);

// A scratch copy of a folder, made when it is first needed, less the entries that are `left_out`.
typedef struct BuildFolder {
  const char *original;
  Words left_out;
  const Toolchain *toolchain;
  const char *copy;
} BuildFolder;

// `build`, which may be NULL, is a line for the shell in the build folder. `run` names its files by
// their paths there.
Program *program_of_lines(const char *name, BuildFolder *build_folder, const char *build,
                          const char *run);

// Builds those that are not built yet: side by side, or from the cache. Each gets its words or a
// `build.error`. If the toolchain is at fault and not the source, that is the task's error.
void build_programs(const Task *task, Programs programs);

static inline void build_program(const Task *task, const Program *program) {
  build_programs(task, (Programs){.items = &program, .count = 1});
}

// The same for the programs of several tasks, which keeps more cores busy.
typedef struct TaskProgram {
  const Task *task;
  const Program *program;
} TaskProgram;

typedef LIST_OF(TaskProgram) TaskPrograms;

void add_programs(TaskPrograms *list, const Task *task, Programs programs);
void build_all(TaskPrograms list);

// The same program with debugging information; or itself, if that cannot be built.
const Program *rebuilt_with_lines(const Task *task, const Program *program);

// A program of the working tree, but made from a commit's files in the same way. `main_file` is
// from the root, and is NULL if that has not moved. It is not yet built.
Program *program_in_version(const Program *program, Snapshot *commit, const char *main_file,
                            Error *error);

// It is an error, with the cause, unless the program is built and can run here.
bool check_built(const char *title, const Program *program, Error *error);

// The line of a compiler's output that names its first error.
const char *first_complaint(const char *output);

// Use the result in place of the program, which it may or may not be.
const Program *renamed_program(const Program *program, const char *name);

// For a name on the command line. NULL after an error: it is no program, or cannot run here.
Program *program_of_file(const char *name, const char *path, const Toolchain *toolchain,
                         Error *error);

// By its stem: main, in any case, or __main__.
bool is_named_main(const char *path);

// Whether some language takes it, by its extension.
bool is_source(const char *path, const Toolchain *toolchain);

#endif
