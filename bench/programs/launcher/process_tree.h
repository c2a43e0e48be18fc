// Inside the launcher: all the processes of the present run, and what they cost together.
#ifndef HEADROOM_LAUNCHER_PROCESS_TREE_H
#define HEADROOM_LAUNCHER_PROCESS_TREE_H

#include <stddef.h>

#include "process/proc.h"

void tree_begin(pid_t program);

// Adds a process if it is new, and reads its CPU time. It passes over a thread.
void tree_note(pid_t pid);

// Looks for new processes and reads the time of each. A short one may be missed unless it is noted.
void tree_refresh(void);

// These answer from the last readings. The kernel does not add a process's time to its parent's if
// the parent ignores SIGCHLD, so the tree keeps the time of those that have ended.
double tree_cpu_ms(void);
size_t tree_living(void);
bool tree_had_children(void);

// The peak of any one of them, or what they hold together now; or `known_kib`, if that is more.
uint64_t tree_peak_kib(uint64_t known_kib);

double tree_longest_queued_ms(void);

#endif
