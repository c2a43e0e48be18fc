// The loader of the problems that are compiled in.
#ifndef HEADROOM_BUILTIN_H
#define HEADROOM_BUILTIN_H

#include "problem/task.h"

#define BUILTIN_LIMITS ((Limits){.cpu_ms = 50, .memory_kib = 8192})

Tasks builtin_tasks(void);

// Makes a new stream write in large pieces, as copying a file does. Linux caches a file in pieces
// as large as the writes that made it, and reads small ones back more slowly. One stream at a time.
void write_in_large_pieces(FILE *stream);

#endif
