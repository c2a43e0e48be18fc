// One program on its way through a compiler.
#ifndef HEADROOM_COMPILATION_H
#define HEADROOM_COMPILATION_H

#include "load/language/recipe.h"

static const double BUILD_SECONDS = 180;

// For each standard that is tried, the compiler is first asked what it would read. The cache is
// then searched under that key, and only after that is the program compiled.
typedef struct Compilation {
  const Task *task;
  Recipe *recipe;
  Layout layout;
  const char *folder; // for what it makes
  uint64_t digest;    // of its recipe
  bool cacheable;
  uint64_t key;       // with this standard, or 0
  uint64_t first_key; // with the newest standard that the compiler knows
  Words newest;       // the standards that are left to try
  Words older;
  const char *standard;
  const char *inputs; // as the compiler listed them, or NULL
  const char *error;  // the first
} Compilation;

Words flags_of(const Recipe *recipe);
Words defines_of(const Recipe *recipe);

// Each fills in one of the language's commands. One that is `to_run` needs its files' whole paths.
Words command_of(const Compilation *job, const char *command, bool to_run);
Command compiler_command(const Compilation *job, const char *command);

// Zeroed unless its language's `run` has {heap}.
Heap heap_of(const Compilation *job);

// The tool and its options, for people.
const char *describe_build(const Compilation *job);

// Once it is built: equal for equal code, with all that it may load or start; or 0.
uint64_t footprint_of(const Compilation *job, const char *executable);

#endif
