// Inside the launcher: following one program until it ends, and holding it to its limits.
#ifndef HEADROOM_LAUNCHER_WATCH_H
#define HEADROOM_LAUNCHER_WATCH_H

#include <signal.h>

#include "process/launch.h"
#include "programs/launcher/error_stream.h"

typedef struct Watch {
  pid_t program;
  RunLimits limits;
  sigset_t signals; // SIGCHLD, SIGTERM and CANCEL_SIGNAL, which are blocked
  double started_ms;
  ErrorStream errors;
  int list; // of the files that it uses, or -1
  Run run;  // what has been seen so far
  bool is_set_up;
  bool may_have_overflowed; // it faulted, and nothing shows that this was outside its stack
  bool saw_fault;
  double most_queued_ms;
} Watch;

// Leaves none of its processes. False if we were told to stop before it ended.
bool watch_program(Watch *watch);

#endif
