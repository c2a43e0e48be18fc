// A build of the built-in problems: its solvers, and the parts that its probe runs alone. Also the
// loader that knows such a build only by what that probe lists, and so serves any commit.
#ifndef HEADROOM_PROBED_H
#define HEADROOM_PROBED_H

#include "problem/task.h"

// All of a part's measured work happens inside this function.
#define PROBE_FUNCTION "probe_measured"

typedef struct Build {
  const char *title;  // for messages: "the working tree"
  const char *remedy; // if it cannot be built or driven
  const char *source;
  const char *commit; // of that checkout, or NULL for its files as they are
  bool takes_plants;  // its solvers take the options of probe/plant.c
  const char *folder; // where it was built
  const char *bin;
  const struct MachineCode *code; // may be NULL
  // If it has the same task, its reference gives the answers, so that no edit can bring its own
  // idea of the truth.
  const struct Build *authority;
  Tasks tasks;
} Build;

// Gives the task its programs and parts, from its implementations and readers.
void build_add_task(Build *build, Task task);

// Takes what the probe listed, natively and under valgrind. False if it is too old to drive.
bool build_load(Build *build, const char *listing, const char *under_valgrind);

// What a program is given for one input. A part goes `passes` times over seeds 1 to `seeds`.
const Case *workload_for(const Task *task, const Program *program, const char *input,
                         uint32_t length, uint32_t seeds, uint64_t passes);

// The time of a part's work, from the file of what it printed.
double part_ms(const char *output);

// The same program with an option in front of its others.
const Program *program_with(const Program *program, const char *option, const char *value);

#endif
