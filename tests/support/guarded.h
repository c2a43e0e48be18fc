// Memory between two pages that cannot be touched, so that one byte too many is a crash even in a
// release build, and even for vector loads that sanitizers do not see.
#ifndef HEADROOM_TESTS_GUARDED_H
#define HEADROOM_TESTS_GUARDED_H

#include <stddef.h>
#include <stdint.h>

enum { GUARDED_SIZE = 1 << 18 };

// Zeroed until its first use, and then kept for the life of the program.
typedef struct Guarded {
  uint8_t *memory;
} Guarded;

// The bytes just after the first guard, and the last `size` bytes before the second.
void *guarded_start(Guarded *guarded);
void *guarded_end(Guarded *guarded, size_t size);

#endif
