// The files that a generator or a reference solution has made, in the cache.
// They serve on any machine, for as long as the program and the files that it read are the same.
#ifndef HEADROOM_MADE_FILES_H
#define HEADROOM_MADE_FILES_H

#include "load/package/contents.h"

// All NULL if there are none under that key. Nothing is kept under the key 0.
TestParts recall_files(uint64_t key);

// After a key that has none, and before the program runs.
void begin_files(uint64_t key);

// Moves the files, and gives where they then lie. Without files, after a failure, it keeps nothing.
TestParts keep_files(uint64_t key, const Program *maker, TestParts files);

#endif
