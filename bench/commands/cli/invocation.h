// A subcommand as data, and its parsed command line. Bad usage exits with EXIT_TROUBLE.
#ifndef HEADROOM_INVOCATION_H
#define HEADROOM_INVOCATION_H

#include "load/version/version.h"
#include "measure/trial.h"

enum { MAX_OPTIONS = 24 };

typedef struct Option {
  const char *name;
  const char *argument; // its name in the help, with "..." if it may be repeated; NULL for a flag
  const char *help;
} Option;

// clang-format off
#define JSON_OPTION {"json", NULL, "print JSON instead of a table"}
#define LIMIT_OPTIONS \
  {"time-limit", "SECONDS", "CPU time allowed (default: the problem's own)"}, \
  {"memory-limit", "SIZE", "peak memory allowed, such as 64M; in KiB without a unit"}
#define CLONE_OPTION {"library-checker", "DIR", "your clone of Library Checker, for a library's tests"}
#define BUILD_OPTIONS \
  {"compiler", "PROGRAM", "the compiler for C and C++ sources (default cc or c++)"}, \
  {"flags", "FLAGS", "compiler flags, in place of '" JUDGE_FLAGS "'"}, \
  {"define", "MACRO...", "define this macro, such as EVAL (ONLINE_JUDGE is always defined)"}
#define JOBS_OPTION {"jobs", "N", "run this many programs at once (default: one for each CPU)"}
#define FRESH_OPTION {"fresh", NULL, "run everything again, and use no remembered run"}
#define SHARD_OPTION {"shard", "K/N", "do only the Kth of N parts of the work, for a CI matrix"}
#define JUDGING_OPTIONS \
  LIMIT_OPTIONS, \
  {"speed", "FACTOR", "the judge is this many times slower than this machine (default 1)"}, \
  BUILD_OPTIONS
// clang-format on

typedef LIST_OF(const Option) Options;

typedef struct Invocation {
  const struct Subcommand *subcommand;
  Words operands;
  Words values[MAX_OPTIONS]; // for each option, every value that it was given
  Error *error;              // of all that the command loads
} Invocation;

typedef struct Subcommand {
  const char *name;
  const char *operands; // "A [B]" takes one or two, and "A B..." two or more
  const char *summary;
  const char *example;
  Option options[MAX_OPTIONS];
  bool takes_test_alone; // a library's test then stands for both PROBLEM and the first solution
  ExitCode (*run)(const Invocation *invocation);
} Subcommand;

typedef LIST_OF(Subcommand) Subcommands;

#define PURPOSE "measures solutions of contest problems against a judge's limits"

Subcommands all_subcommands(void);
Options options_of(const Subcommand *subcommand);

// `argv` starts at the subcommand's name. Exits after --help.
Invocation parse_invocation(const Subcommand *subcommand, int argc, char **argv);

// Exits with the usage, if it has fewer.
void require_operands(const Invocation *invocation, size_t least);

Words option_values(const Invocation *invocation, const char *name);
bool option_given(const Invocation *invocation, const char *name);

// Its one value, or `otherwise`.
const char *option_text(const Invocation *invocation, const char *name, const char *otherwise);
uint64_t option_count(const Invocation *invocation, const char *name, uint64_t otherwise,
                      uint64_t min, uint64_t max);
// One value of the option `name`.
uint64_t parse_count(const char *name, const char *text, uint64_t min, uint64_t max);
double option_positive(const Invocation *invocation, const char *name, double otherwise);

// From LIMIT_OPTIONS, each 0 unless it was given; and from BUILD_OPTIONS.
Limits option_limits(const Invocation *invocation);
Toolchain *option_toolchain(const Invocation *invocation);

// Zeroed unless SHARD_OPTION was given.
Shard option_shard(const Invocation *invocation);

// Gives the pool and the store what JOBS_OPTION and FRESH_OPTION say.
void apply_run_options(const Invocation *invocation);

// Exits if any of these, which blanks separate, was given: "--NAME WHY".
void refuse_options(const Invocation *invocation, const char *names, const char *why);

// The name of a built-in problem wins over a path.
bool is_path(const char *name);

// Of one problem. Where that is a library's test, the other tests among the operands join it.
ProblemPlace place_named(const Invocation *invocation, const char *name);

// Puts PROBLEM in front of the operands, if they start with a library's test.
void name_problem_of_test(Invocation *invocation, size_t most_operands);

// A command line's operands, less PROBLEM if the test after it names that.
Words shortest_operands(Words operands);

// With the limits and the toolchain that the options choose. The first gives NULL after an error.
// The second exits instead, and for NULL gives every built-in problem.
Task *load_task(const Invocation *invocation, ProblemPlace place, Error *error);
Tasks select_tasks(const Invocation *invocation, const char *name);

// The git checkout that holds that problem's versions. A NULL path means the built-in ones.
Project select_project(ProblemPlace place, const Toolchain *toolchain, Error *error);

// The operands after PROBLEM.
static inline Words solution_names(const Invocation *invocation) {
  return (Words){.items = invocation->operands.items + 1, .count = invocation->operands.count - 1};
}

// The task that PROBLEM names; or that of its kernels, if --kernel or the names after it ask for
// those.
Task *select_solutions_or_kernels(const Invocation *invocation);

typedef enum Naming {
  NAMING_USUAL,
  NAMING_FILES_FIRST,
  NAMING_NO_FILES, // the task gave the names, and the user did not type them
  NAMING_KERNELS,  // of a built-in problem
} Naming;

// Each name is a file, a folder, a solution of the task's, IMPL, READER or IMPL+READER, and may end
// in @REF. The task is the command's first operand. They are not yet built.
Programs find_solutions(const Invocation *invocation, const Task *task, Words names, Naming naming);

// Both prepare the task. It is an error unless all of these can then run; for the second, unless
// some of its own solutions can.
void build_solutions(Task *task, Programs programs);
void prepare_own_solutions(Task *task, Programs programs);

// `name` in the current folder or, if that is the problem's, beside it.
const char *default_place(const Task *task, const char *name);

#endif
