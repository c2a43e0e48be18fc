// Child processes: no shell, a process group each, a deadline, and their output captured.
#ifndef HEADROOM_PROCESS_H
#define HEADROOM_PROCESS_H

#include <sys/types.h>

#include "base/words.h"

enum { PROCESS_STREAMS = 3 }; // stdout, stderr and the channel

typedef struct Command {
  Words words;        // the first is looked for on PATH
  const char *folder; // to start in, or NULL
  const char *input;  // a file for stdin, or NULL for none
  const char *output; // a file for stdout, or NULL to capture it
  Words environment;  // NAME=VALUE sets a variable, and NAME alone removes it
  double seconds;     // the deadline, or 0 for ten minutes
  bool wants_channel; // a socket on descriptor 3
} Command;

typedef struct Completion {
  int start_error; // an errno value if the program could not be started
  bool timed_out;
  int signal; // that ended it, or 0
  int status; // its exit status otherwise
  const char *out;
  const char *err;
  const char *report; // what it left on the channel
} Completion;

typedef struct Process {
  pid_t pid;
  int start_error;
  int streams[PROCESS_STREAMS];
  double deadline;
} Process;

// Several may run at once. Each must be waited for.
Process process_start(const Command *command);
Completion process_wait(Process process);
Completion process_run(const Command *command);

// Sends a line down the channel and gives the line that comes back, or NULL if none does.
const char *process_ask(const Process *process, const char *line);

bool succeeded(const Completion *completion);

// How it ended, such as "exited with status 1", and the end of its stderr.
const char *describe_ending(const Completion *completion);

// Runs a tool that must succeed, and gives its stdout. Otherwise exits with EXIT_TROUBLE, naming
// the tool, what happened, and the Debian `package` to install.
const char *tool_run(const Command *command, const char *package);

// The second word of what `tool --version` prints. The first must be its name.
const char *tool_version(const char *tool, const char *package);

// Exits in the same way, for a tool that ran but whose output makes no sense.
_Noreturn void tool_fail(const char *tool, const char *package, const char *what_happened);

#endif
