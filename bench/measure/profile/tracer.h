// What the files of headroom-trace share with each other, and with the code that runs it.
#ifndef HEADROOM_TRACER_H
#define HEADROOM_TRACER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

// Its exit status where the system does not let it trace its child.
enum { TRACER_REFUSED = 3 };

// For a Python program, this variable names a file that sampler.py keeps up to date in memory.
#define MARKS_SETTING "HEADROOM_MARKS"

enum { PLACE_ON_REQUEST = -1 }; // CPython is ready to write its stack

typedef struct PythonMarks {
  int32_t place;        // the number of the statement that PyPy is running, or 0
  int32_t collected_us; // the time of all garbage collections so far, on the clock
} PythonMarks;

// The first is called after each exec. The second writes a stopped thread's frames, each after a
// space.
void stacks_begin(pid_t process, const char *executable);
void stacks_write(FILE *out, pid_t thread, bool had_page_fault);
void stacks_end(void);

#endif
