// What the files of headroom-trace share with each other, and with the code that runs it.
#ifndef HEADROOM_TRACER_H
#define HEADROOM_TRACER_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

// Its exit status where the system does not let it trace its child.
enum { TRACER_REFUSED = 3 };

// The first is called after each exec. The second writes a stopped thread's frames, each after a
// space.
void stacks_begin(pid_t process, const char *executable);
void stacks_write(FILE *out, pid_t thread, bool had_page_fault);
void stacks_end(void);

#endif
