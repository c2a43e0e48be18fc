// The options that `judge` and `limit` share.
#ifndef HEADROOM_JUDGE_OPTIONS_H
#define HEADROOM_JUDGE_OPTIONS_H

#include "commands/command.h"
#include "measure/trial.h"

// clang-format off
#define JUDGING_OPTIONS \
  LIMIT_OPTIONS, \
  {"speed", "FACTOR", "the judge is this many times slower than this machine (default 1)"}, \
  {"compiler", "PROGRAM", "builds C and C++ sources (default cc or c++)"}, \
  {"flags", "FLAGS", "for the compiler, in place of '" JUDGE_FLAGS "'"}
// clang-format on

Rules option_rules(const Invocation *invocation);
Toolchain option_toolchain(const Invocation *invocation);

// Those of JUDGING_OPTIONS that were given, as words of a command.
Words judging_arguments(const Invocation *invocation);

#endif
