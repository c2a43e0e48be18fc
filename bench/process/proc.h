// What /proc says of a process. Of one that has gone, all of it is 0. The launcher has this code
// too, so it uses only libc.
#ifndef HEADROOM_PROC_H
#define HEADROOM_PROC_H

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

// What a thread is doing. Of several threads, the highest speaks for them all.
typedef enum ThreadState {
  THREAD_ENDED,
  THREAD_WAITS,  // for another thread, a child or a signal
  THREAD_POLLS,  // or waits for something that this system does not show
  THREAD_WRITES, // to the pipe that was asked about, which is full
  THREAD_READS,  // from the other one, which is empty
  THREAD_SLEEPS, // for a time that it chose
  THREAD_RUNS,
} ThreadState;

typedef struct ProcessState {
  ThreadState state;
  uint64_t wakings; // so far, of the threads that read or write
} ProcessState;

// Of all the processes below `parent`. Their pipes are given by inode.
ProcessState state_below(pid_t parent, ino_t input, ino_t output);

double clock_ms(clockid_t clock);

#endif
