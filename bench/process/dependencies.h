// The files that some runs depended on: all that they read or looked for, as the launcher saw it.
#ifndef HEADROOM_DEPENDENCIES_H
#define HEADROOM_DEPENDENCIES_H

#include "process/file_facts.h"

// Names a list of files with their digests, which is kept in the cache.
typedef uint64_t Dependencies;
enum { DEPENDENCIES_UNKNOWN = 0, DEPENDENCIES_NONE = 1 };

// Between these, each run that the calling job launches lists its files. They are unknown where the
// kernel cannot list them, or if one of them changed meanwhile.
void dependencies_begin(void);
Dependencies dependencies_end(void);

// Until the end, a path in the first folder stands for the same path in the second, which it links
// to.
void dependencies_see_through(const char *links, const char *original);

// For launch.c: where the launcher is to list them, or -1.
int dependencies_list(void);

// Whether each file is as it was.
bool dependencies_hold(Dependencies dependencies);

// For what is concluded from many runs: all that have been listed, or found to hold, in this
// process.
Dependencies dependencies_so_far(void);

// The files of the scratch folder are on no list, since their names differ from run to run. This
// covers the contents of those that `texts`, such as the words of a command, lead to.
uint64_t digest_with_scratch(uint64_t digest, Words texts);

#endif
