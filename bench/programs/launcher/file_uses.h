// Inside the launcher: listing the files that a program opens or looks for. A seccomp filter stops
// it at just those system calls. process/launch_request.h describes the list.
#ifndef HEADROOM_LAUNCHER_FILE_USES_H
#define HEADROOM_LAUNCHER_FILE_USES_H

#include <stdbool.h>
#include <sys/types.h>

// In the program's own process, once it is traced. False if this kernel cannot do it.
bool stop_at_file_calls(void);

// Each is for a thread that is stopped: at such a call, or after an exec.
void list_file_call(int list, pid_t thread);
void list_executable(int list, pid_t thread);

void list_as_incomplete(int list);

#endif
