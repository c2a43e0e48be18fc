// A subcommand as data, and its parsed command line. Bad usage exits with EXIT_TROUBLE.
#ifndef HEADROOM_COMMAND_H
#define HEADROOM_COMMAND_H

#include "measure/trial.h"
#include "package/package.h"

enum { MAX_OPTIONS = 16, ANY_NUMBER = 1 << 20 };

typedef struct Option {
  const char *name;
  const char *argument; // its name in the help, or NULL for a flag
  const char *help;
} Option;

// clang-format off
#define JSON_OPTION {"json", NULL, "print JSON instead of a table"}
#define LIMIT_OPTIONS \
  {"time-limit", "SECONDS", "CPU time allowed (default: the problem's own)"}, \
  {"memory-limit", "SIZE", "peak memory allowed, such as 64M; in KiB without a unit"}
#define BUILD_OPTIONS \
  {"compiler", "PROGRAM", "builds C and C++ sources (default cc or c++)"}, \
  {"flags", "FLAGS", "for that compiler, in place of '" JUDGE_FLAGS "'"}, \
  {"define", "MACRO", "define this beside ONLINE_JUDGE, such as EVAL; may be repeated"}
#define JUDGING_OPTIONS \
  LIMIT_OPTIONS, \
  {"speed", "FACTOR", "the judge is this many times slower than this machine (default 1)"}, \
  BUILD_OPTIONS
// clang-format on

#define BUILD_OPTION_NAMES "compiler flags define"
#define ONLY_FOR_PACKAGES "needs a problem of your own, as a folder or a zip"

typedef struct Invocation {
  const struct Subcommand *subcommand;
  Words operands;
  Words values[MAX_OPTIONS]; // for each option, every value that it was given
} Invocation;

typedef struct Subcommand {
  const char *name;
  const char *operands; // for the help
  size_t min_operands;
  size_t max_operands;
  const char *summary;
  const char *example;
  Option options[MAX_OPTIONS];
  ExitCode (*run)(const Invocation *invocation);
} Subcommand;

typedef LIST_OF(Subcommand) Subcommands;

#define PURPOSE "measures solutions of contest problems against a judge's limits"

Subcommands all_subcommands(void);
size_t count_options(const Subcommand *subcommand);

// `argv` starts at the subcommand's name. Exits after --help.
Invocation parse_invocation(const Subcommand *subcommand, int argc, char **argv);

Words option_values(const Invocation *invocation, const char *name);
bool option_given(const Invocation *invocation, const char *name);

// The last value given, or `otherwise`.
const char *option_text(const Invocation *invocation, const char *name, const char *otherwise);
uint64_t option_count(const Invocation *invocation, const char *name, uint64_t otherwise,
                      uint64_t min, uint64_t max);
double option_positive(const Invocation *invocation, const char *name, double otherwise);

// The same limits, less those that LIMIT_OPTIONS replace.
Limits option_limits(const Invocation *invocation, Limits limits);

// From BUILD_OPTIONS.
Toolchain *option_toolchain(const Invocation *invocation);

// Exits if any of these, which blanks separate, was given: "--NAME WHY".
void refuse_options(const Invocation *invocation, const char *names, const char *why);

// The name of a built-in problem wins over a path. One that is neither exits.
bool names_package(const char *name);

// For NULL, every built-in problem. The second also gives them the limits of LIMIT_OPTIONS.
Tasks select_tasks(const char *name, Toolchain *toolchain);
Tasks option_tasks(const Invocation *invocation, const char *name, Toolchain *toolchain);
const Task *require_builtin(const Invocation *invocation, const char *name);

// Builds these, and makes a package ready, as package_prepare does.
void prepare_programs(Task *task, Programs programs, const Program *suspect);

// The same for all a package's solutions. Exits if it has none that could run.
void prepare_solutions(Task *task);

// `name` in the current folder or, if that is the problem's, beside it.
const char *default_place(const Task *task, const char *name);

// Copies a failing input, say, and gives its new path; or NULL if the folder takes no files.
const char *save_copy(const char *from, const char *folder, const char *name);

// Exits with the cause unless it has been built.
void require_built(const char *name, const Program *program);

// An unknown name exits with the valid ones listed. NULL gives the task's default.
const Program *require_program(const Task *task, const char *impl, const char *reader);

// A file, a package's solution, IMPL, READER or IMPL+READER. It is not yet built.
const Program *named_program(const Task *task, const char *name, const Toolchain *toolchain);

#endif
