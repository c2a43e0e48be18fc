// What `race` and `explain` share: from a problem, solutions and inputs on the command line to a
// race.
#ifndef HEADROOM_RACING_H
#define HEADROOM_RACING_H

#include "commands/cli/invocation.h"
#include "commands/race/race.h"

// clang-format off
#define INPUT_OPTIONS \
  {"shape", "NAME...", "time only this shape (a kind of generated input) or test"}, \
  {"input", "FILE...", "time only this input"}, \
  {"n", "N", "the size of the generated inputs (default: the largest allowed)"}
// clang-format on

// The race has its task and its seconds. False after a wrong answer, which this reports.
bool run_named_race(const Invocation *invocation, Task *task, Race *race, Naming naming);

// With those of the invocation's options that choose inputs and builds.
const char *explain_command_line(const Invocation *invocation, Words operands);

#endif
