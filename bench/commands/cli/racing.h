// What `race` and `explain` share: from a problem, solutions and inputs on the command line to a
// race.
#ifndef HEADROOM_RACING_H
#define HEADROOM_RACING_H

#include "commands/cli/invocation.h"
#include "commands/race/race.h"

// clang-format off
#define INPUT_OPTIONS \
  {"shape", "NAME...", "time only this shape (a kind of generated input) or test"}, \
  {"input", "FILE...", "time only this input"}
#define KERNEL_OPTION \
  {"kernel", NULL, "take kernels: functions that are timed alone, without start-up or reading"}
// clang-format on

// Gives the race its task, its checks and its competitors, which this builds. If none is named,
// those are all the kernels.
void enter_competitors(const Invocation *invocation, Task *task, Race *race);
// Those of --n, rising; or else the task's own.
typedef LIST_OF(uint32_t) Lengths;
Lengths option_lengths(const Invocation *invocation, const Race *race);
// Gives it its inputs, and runs it. An error is left in the task.
void run_race_at(const Invocation *invocation, Race *race, uint32_t length);

// A competitor that was wrong. Its input has been saved, if that could be done.
typedef struct RaceFault {
  const char *name;
  const char *verdict;
  const char *sentence;
  const Case *input;
  const char *saved;
} RaceFault;

typedef LIST_OF(RaceFault) RaceFaults;

// Of a race that has a `wrong`.
RaceFault fault_of(const Invocation *invocation, const Race *race);
void print_faults(RaceFaults faults);
// Adds them, if there are any, to the object, and gives it back.
json_t *with_faults(json_t *object, RaceFaults faults);
// All that is printed where nothing was timed.
void report_only_faults(const Invocation *invocation, RaceFaults faults);

// With those of the invocation's options that choose inputs and builds.
const char *explain_command_line(const Invocation *invocation, Words operands);

#endif
