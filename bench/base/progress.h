// Progress on stderr, with the time left: redrawn on a terminal, and as plain lines otherwise.
#ifndef HEADROOM_PROGRESS_H
#define HEADROOM_PROGRESS_H

#include <stddef.h>

// Seconds on a clock that never goes back.
double seconds_now(void);

// Begins the next stage, which is expected to take this share of the time that is left.
void progress_stage(const char *name, double share);

// `done` of the stage's `total` steps are finished. Acts on a pending Ctrl-C.
void progress_step(size_t done, size_t total);

// Wipes the line on a terminal, before other output.
void progress_clear(void);

#endif
