// How one program comes to have a command. Only this folder needs it.
#ifndef HEADROOM_RECIPE_H
#define HEADROOM_RECIPE_H

#include "load/language/submission.h"
#include "process/tool.h"

typedef enum BuildState { BUILD_NOT_BEGUN, BUILD_UNDER_WAY, BUILD_DONE } BuildState;

typedef struct Recipe {
  Program *program;
  Origin given;
  Origin origin; // the same, or a copy that has the included files
  const Toolchain *toolchain;
  const Language *language; // NULL for command lines
  Words files;              // all of it, from the root
  const char *main;
  BuildFolder *build_folder;
  const char *build_line;
  const char *run_line;
  BuildState state;
} Recipe;

// Gives the recipe this language, and says whether the program can then run here.
void choose_language(Recipe *recipe, const Language *language);

// A script may lack the execute bit, and have CRLF line ends or a byte-order mark. Gives no words
// for a file that is no script.
Words script_command(const char *path, const char *text);

// Those that are not absolute start at `root`.
static inline Words whole_paths(const char *root, Words paths) {
  return MAP(Words, path, paths, *path == '/' ? path : path_join(root, path));
}

// For any program that may be Python, or start it.
void isolate_python_imports(Program *program, bool is_one_file);

// If its problem adds files to this language, moves the recipe to a copy that has them. Gives their
// paths from the copy's folder.
Words add_included_files(Recipe *recipe, const Language *language, Error *error);

// Each must have a recipe. They run side by side.
void run_builds(TaskPrograms list);
void build_by_lines(const Recipe *recipe, Error *error);

// The sources as a compiler gets them.
typedef struct Layout {
  const char *folder; // that it runs in
  Words sources;
  const char *main;
  const char *class_name;
} Layout;

Layout lay_out_sources(const Recipe *recipe);

// Each may be NULL. The second has its package in front.
typedef struct JavaNames {
  const char *public_class; // which javac wants in a file of that name
  const char *main_class;
} JavaNames;

// Of the classes that have a main, it takes the one that is `wanted`, the public one, Main, or else
// the first.
JavaNames java_names(const char *text, const char *wanted);

// Whether these lead a compiler to files that it does not list, such as libraries.
bool reads_unlisted_files(Words flags);

// A build is kept only if all that it depends on can be known.
bool is_cacheable(const Recipe *recipe, Words flags);

// Of its own files, the tool's version and these options.
uint64_t digest_recipe(const Recipe *recipe, Words options);

// The files that make rules depend on, a line each. Comments, in which Rust names the variables
// that it read, follow after a tab.
const char *files_in_rules(const char *rules);

// Each adds to a digest: the tool's own file; and those files, as seen from `folder`. The second
// gives 0 if it cannot read them all.
uint64_t digest_tool(uint64_t digest, const Recipe *recipe);
uint64_t digest_inputs(uint64_t digest, const char *files, const char *folder);

typedef struct InputList {
  const char *standard;
  const char *files; // NULL if there is no list
} InputList;

// To ask the compiler takes too long for a whole library. So for a version of a checkout, whose
// files are all known, its last answer is kept. That holds if the listed files lead to a kept
// build.
InputList recall_inputs(const Recipe *recipe, uint64_t digest, const char *folder);
void remember_inputs(const Recipe *recipe, uint64_t digest, const char *folder, InputList list);

// Of a program that may read any file of its version. Without a version, 0.
uint64_t open_footprint(const Toolchain *toolchain, uint64_t own_digest, Reach reach);

#endif
