// How each language is built and run: a row of a table, which a problem's settings can extend.
#ifndef HEADROOM_LANGUAGE_H
#define HEADROOM_LANGUAGE_H

#include "model/snapshot.h"

#define JUDGE_FLAGS "-O2 -static"

// Commands are split as a shell would, and hold the {placeholders} of docs/formats.md.
typedef struct Language {
  const char *name;
  const char *title;
  const char *extensions;
  const char *package; // of Debian
  const char *tool;
  const char *version; // a command; if it prints a path first, that is the real tool
  const char *build;   // or NULL
  const char *run;
  const char *define;       // gives one macro, {define}; NULL where there are none
  const char *search;       // makes it look in one {folder}; NULL for -I
  const char *bare_value;   // follows a macro that has no value
  const char *debug;        // adds line numbers to a build, and changes none of its code
  const char *newest;       // options for the standard: the first that the tool knows is used
  const char *older;        // tried in turn on code that does not build so; '' is the default
  const char *list_inputs;  // a command that prints a make rule, of all that the build would read
  const char *empty_source; // for those that --compiler and --flags apply to
  double time_factor;       // multiplies the time limit of its solutions; 0 if none is given
  bool self_contained;      // without `list_inputs`: the build reads only the program's own files
  bool in_place;            // it is built where it lies, and may use the files around it
  bool countable;           // its instructions repeat from run to run
  bool interpreted;
  bool names_classes; // its file must be named after its class
} Language;

typedef LIST_OF(Language) Languages;

// Files that a problem adds to each solution in one language, such as a grader.
typedef struct Inclusion {
  const char *language; // by name, or NULL for those that have no other
  const char *folder;   // absolute
  Words mains;          // those of them in which a program of their language starts
  const char *own_name; // a second name for the solution's main file, or NULL
} Inclusion;

typedef LIST_OF(Inclusion) Inclusions;

typedef struct Toolchain {
  Languages languages;  // of those that share an extension, the first that is installed is used
  const char *compiler; // for C and C++, or NULL
  const Words *flags;   // the same, in place of JUDGE_FLAGS
  Words defines;        // beside ONLINE_JUDGE
  bool is_of_library;   // as its own tools do: without ONLINE_JUDGE, and with the usual order of
                        // imports
  bool for_files_only;  // those three are meant for a source that was named beside built solvers
  bool builds_kernels;  // its C and C++ sources are kernels, and are linked with the runner
  bool keeps_lines;   // its builds have debugging information. They name their folders, so none is
                      // cached
  Words includes;     // absolute folders, in which every language looks for shared code
  Snapshot *snapshot; // the version of a checkout that it builds from, or NULL
  Inclusions inclusions;
} Toolchain;

// The usual languages with these options, or for NULL with none.
Toolchain *new_toolchain(const Toolchain *options);

// A copy for another version, with its paths into the checkout redirected there.
Toolchain *toolchain_at(const Toolchain *toolchain, Snapshot *snapshot);

// Changes to the environment, for its compilers and for the programs that they build. They undo
// the caller's locale, and whatever else of the caller's would change how a program behaves.
Words toolchain_environment(const Toolchain *toolchain);

// Makes the relative paths in flags absolute, from `folder`. One that leads nowhere from there is
// left to mean a file of the problem's, and -I looks in both places.
Words anchor_flags(Words flags, const char *folder);

// Whether solvers that come built must be built again, to have its options.
bool toolchain_changes_solvers(const Toolchain *toolchain);

bool language_takes(const Language *language, const char *path);

// What is known of its tool on this machine. `path` is NULL if it is not installed.
typedef struct Tool {
  const char *name;
  const char *path;
  const char *version;
} Tool;

Tool language_tool(const Language *language, const Toolchain *toolchain);

// A placeholder that is a whole word becomes any number of words.
typedef struct Placeholder {
  const char *name;
  Words words;
} Placeholder;

typedef LIST_OF(Placeholder) Placeholders;

Words fill_command(const char *command, Placeholders placeholders);

#endif
