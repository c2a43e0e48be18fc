// The table of readers, from the plainest to the fastest.
#ifndef HEADROOM_READERS_H
#define HEADROOM_READERS_H

#include "cpu.h"
#include "read/scan.h"

typedef struct Reader {
  const char *name;
  const char *summary;
  Scan *scan;
  CpuLevel needs;
} Reader;

extern const Reader readers[];
extern const size_t reader_count;

// NULL for an unknown name.
const Reader *reader_named(const char *name);

// The last reader that runs at this level.
const Reader *reader_default(CpuLevel level);

#endif
