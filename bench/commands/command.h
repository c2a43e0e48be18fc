// A subcommand as data, and its parsed command line. Bad usage exits with EXIT_TROUBLE.
#ifndef HEADROOM_COMMAND_H
#define HEADROOM_COMMAND_H

#include "measure/trial.h"
#include "problem/submission.h"

enum { MAX_OPTIONS = 16, ANY_NUMBER = 1 << 20 };

typedef struct Option {
  const char *name;
  const char *argument; // its name in the help, or NULL for a flag
  const char *help;
} Option;

// clang-format off
#define JSON_OPTION {"json", NULL, "print JSON instead of a table"}
#define LIMIT_OPTIONS \
  {"time-limit", "SECONDS", "CPU time allowed (default 0.05)"}, \
  {"memory-limit", "KIB", "peak memory allowed (default 8192)"}
#define JUDGING_OPTIONS \
  LIMIT_OPTIONS, \
  {"speed", "FACTOR", "the judge is this many times slower than this machine (default 1)"}, \
  {"compiler", "PROGRAM", "builds C and C++ sources (default cc or c++)"}, \
  {"flags", "FLAGS", "for the compiler, in place of '" JUDGE_FLAGS "'"}
// clang-format on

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

// `argv` starts at the subcommand's name. Exits after --help.
Invocation parse_invocation(const Subcommand *subcommand, int argc, char **argv);

Words option_values(const Invocation *invocation, const char *name);
bool option_given(const Invocation *invocation, const char *name);

// The last value given, or `otherwise`.
const char *option_text(const Invocation *invocation, const char *name, const char *otherwise);
uint64_t option_count(const Invocation *invocation, const char *name, uint64_t otherwise,
                      uint64_t min, uint64_t max);
double option_positive(const Invocation *invocation, const char *name, double otherwise);

// From LIMIT_OPTIONS.
Limits option_limits(const Invocation *invocation, Limits otherwise);

// From JUDGING_OPTIONS.
Rules option_rules(const Invocation *invocation, const Task *task);
Toolchain option_toolchain(const Invocation *invocation);

// An unknown name exits with the valid ones listed. For NULL the first gives every task, and the
// last the task's default.
Tasks select_tasks(const char *name);
const Task *require_task(const char *name);
const Program *require_program(const Task *task, const char *impl, const char *reader);

#endif
