// Progress on stderr: redrawn on a terminal, and as plain lines otherwise.
#ifndef HEADROOM_PROGRESS_H
#define HEADROOM_PROGRESS_H

#include <stddef.h>

// Seconds on a clock that never goes back.
double seconds_now(void);

void progress_stage(const char *name);

// The stage goes on, with news in its name.
void progress_rename(const char *name);

// For the last long stage of a command, once its steps' costs have been measured. Without this, no
// time is shown: the number of steps alone says too little about it.
void progress_expect(double seconds_left);

// `done` of the stage's `total` steps are finished. Acts on a pending Ctrl-C.
void progress_step(size_t done, size_t total);

// Wipes the line on a terminal, before other output.
void progress_clear(void);

#endif
