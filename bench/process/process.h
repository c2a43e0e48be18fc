// Child processes: no shell, a process group each, a deadline, and their output captured.
#ifndef HEADROOM_PROCESS_H
#define HEADROOM_PROCESS_H

#include <sched.h>

#include "base/base.h"

// A child that asks for a channel finds it here.
enum { STANDARD_STREAMS = 3, CHANNEL_FD = STANDARD_STREAMS };

typedef struct Command {
  Words words;        // the first is looked for on PATH
  const char *folder; // to start in, or NULL
  const char *input;  // a file for stdin, or NULL for none
  const char *output; // a file for stdout, or NULL to capture it
  Words environment;  // NAME=VALUE sets a variable, and NAME alone removes it; the last wins
  double seconds;     // the deadline, or 0 for ten minutes
  const int *pipes;   // descriptors for stdin and stdout, in place of those files; or NULL
  bool wants_channel;
  bool input_is_a_copy; // made for this run, so the program need not get another
} Command;

typedef struct Completion {
  int start_error; // an errno value if the program could not be started
  bool timed_out;
  int signal; // that ended it, or 0
  int status; // its exit status otherwise
  const char *out;
  const char *err;
} Completion;

// Files in memory that receive what a program prints.
typedef struct Capture {
  int out;
  int err;
} Capture;

typedef struct Process {
  pid_t pid;
  int start_error;
  Capture capture;
  int channel;
  double seconds; // allowed for each wait
} Process;

// Several may run at once. Each must be waited for.
Process process_start(const Command *command);
Completion process_wait(Process process);
Completion process_run(const Command *command);

void process_use_cpus(const Process *process, cpu_set_t cpus);

// One message each way on the channel. The second is false if none of that size comes.
void process_send(const Process *process, const void *message, size_t size);
bool process_receive(const Process *process, void *message, size_t size);

// The steps of a start and a wait, for a program that a launcher starts. The caller closes
// `streams`.
Words environment_with(Words changes);
Capture open_streams(const Command *command, int streams[STANDARD_STREAMS]);
void take_capture(Capture capture, Completion *completion);

// Whether a program ended as when a person, or a system short of memory, kills it.
bool is_outside_kill(int signal_number, int status);

bool succeeded(const Completion *completion);

// How it ended, such as "exited with status 1", and the end of its stderr.
const char *describe_ending(const Completion *completion);

#endif
