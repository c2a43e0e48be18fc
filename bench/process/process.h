// Child processes: no shell, a process group each, a deadline, and their output captured. One may
// also be measured, or have its instructions counted.
#ifndef HEADROOM_PROCESS_H
#define HEADROOM_PROCESS_H

#include <sched.h>
#include <sys/types.h>

#include "base/base.h"

// A child that asks for a channel finds it here.
enum { CHANNEL_FD = 3 };

typedef struct Command {
  Words words;        // the first is looked for on PATH
  const char *folder; // to start in, or NULL
  const char *input;  // a file for stdin, or NULL for none
  const char *output; // a file for stdout, or NULL to capture it
  Words environment;  // NAME=VALUE sets a variable, and NAME alone removes it
  double seconds;     // the deadline, or 0 for ten minutes
  bool wants_channel;
} Command;

typedef struct Completion {
  int start_error; // an errno value if the program could not be started
  bool timed_out;
  int signal; // that ended it, or 0
  int status; // its exit status otherwise
  const char *out;
  const char *err;
} Completion;

typedef struct Process {
  pid_t pid;
  int start_error;
  int out;
  int err;
  int channel;
  double seconds; // allowed for each wait
} Process;

// Several may run at once. Each must be waited for.
Process process_start(const Command *command);
bool process_has_ended(const Process *process);
Completion process_wait(Process process);
Completion process_run(const Command *command);

// Sends one message down the channel, and takes one back. False if none comes.
bool process_ask(const Process *process, const void *request, size_t size, void *reply,
                 size_t reply_size);

bool succeeded(const Completion *completion);

// How it ended, such as "exited with status 1", and the end of its stderr.
const char *describe_ending(const Completion *completion);

// Runs a tool that must succeed, and gives its stdout. Otherwise exits with EXIT_TROUBLE, naming
// the tool, what happened, and the Debian `package` to install.
const char *tool_run(const Command *command, const char *package);

// Exits in the same way, for a tool that ran but whose output makes no sense.
_Noreturn void tool_fail(const char *tool, const char *package, const char *what_happened);

// What follows its name in what `tool --version` prints.
const char *tool_version(const char *tool, const char *package);

// What a folder holds, through links, into another that may exist. The copies can be written.
void copy_tree(const char *from, const char *to);

// Each is 0 for none, except that the wall deadline is then a minute. Time and memory are looked at
// every 10 ms.
typedef struct RunLimits {
  double cpu_ms;
  double wall_ms;
  uint64_t memory_kib;
  uint64_t stack_kib;
  uint64_t output_kib; // for each file that it writes, stdout and stderr too
} RunLimits;

// Why a program was stopped, if it was.
typedef enum Stop {
  STOP_NONE,
  STOP_CPU,
  STOP_WALL,
  STOP_MEMORY,
  STOP_OUTPUT,
  STOP_SIGNAL, // it was suspended, as by SIGSTOP
} Stop;

typedef struct Run {
  Completion completion;
  Stop stop;
  double cpu_ms; // user + system, of the program and all its children
  double wall_ms;
  double asleep_ms;  // of that, neither running nor waiting for a CPU
  uint64_t peak_kib; // its own peak resident memory; 0 if the kernel would not say
} Run;

// Through headroom-launch, which takes the limits on its channel and answers with the run. The
// command's first word must be a path. Nothing that the program starts outlives the call.
Run run_measured(const Command *command, RunLimits limits);

// The same program, started with that input and stack and nothing else done, for another tool to
// time.
Words fed_words(const Command *command, uint64_t stack_kib);

// Children inherit it. Returns the CPUs that were allowed before.
static inline cpu_set_t stay_on_this_cpu(void) {
  cpu_set_t before = {0};
  cpu_set_t only = {0};
  const int cpu = sched_getcpu();
  if (cpu >= 0 && sched_getaffinity(0, sizeof before, &before) == 0) {
    CPU_SET((size_t)cpu, &only);
    sched_setaffinity(0, sizeof only, &only);
  }
  return before;
}

// The last three are counted only when simulating: mispredictions, and misses of data in 32 KiB and
// in 1 MiB.
typedef enum Event {
  EVENT_INSTRUCTIONS,
  EVENT_BRANCH_MISSES,
  EVENT_L1_MISSES,
  EVENT_L2_MISSES,
  EVENTS
} Event;

typedef struct FunctionCount {
  const char *name;
  uint64_t instructions; // its own, without its callees'
} FunctionCount;

typedef struct Counts {
  uint64_t events[EVENTS];
  LIST_OF(FunctionCount) functions;
} Counts;

// Under valgrind, which hides AVX-512. callgrind counts only inside `function`, unless that is
// NULL. cachegrind simulates too, at four times callgrind's speed, but only for a whole program.
Words callgrind_words(Words program, const char *function, const char *profile_path);
Words cachegrind_words(Words program, const char *profile_path);

// False if the profile is missing, malformed, or counts no instructions.
bool profile_read(const char *profile_path, Counts *counts);

#endif
