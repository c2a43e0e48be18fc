// Inside the launcher: what /proc says of a process. Of one that has gone, all of it is 0.
#ifndef HEADROOM_LAUNCHER_PROC_H
#define HEADROOM_LAUNCHER_PROC_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>
#include <time.h>

typedef struct ProcessStatus {
  pid_t parent;
  uint64_t address_space_kib;
  uint64_t peak_kib;
  uint64_t anonymous_kib; // these three are resident now
  uint64_t shared_kib;
  uint64_t file_kib;
} ProcessStatus;

ProcessStatus process_status(pid_t pid);

// Its anonymous and shared memory, with each page divided among the processes that hold it.
uint64_t proportional_kib(pid_t pid);

// Of a thread that is stopped.
uint64_t stack_pointer(pid_t thread);

// Of its thread that has waited longest for a CPU. In a JVM, the first thread only sleeps.
double longest_queued_ms(pid_t pid);

// Those that any of its threads has started.
void for_each_child(pid_t pid, void (*visit)(pid_t child));

// Every process of the machine.
void for_each_process(void (*visit)(pid_t pid));

double clock_ms(clockid_t clock);

#endif
