// What takes reading a whole file to learn, kept for as long as that file is not touched.
#ifndef HEADROOM_FILE_FACTS_H
#define HEADROOM_FILE_FACTS_H

#include <sys/stat.h>
#include <time.h>

#include "base/base.h"

// What `work_out` gives for the file's contents. `kind` names that function. The facts of a large
// file are kept in the cache.
const char *file_fact(const char *path, const char *kind,
                      const char *(*work_out)(const char *path));

// The same as digest_file.
uint64_t digest_contents(const char *path);

// It differs after any change, also one that keeps the file's size and date.
uint64_t digest_status(const struct stat *status);

// On the clock that gives files their times.
struct timespec file_time_now(void);
bool changed_since(const struct stat *status, struct timespec time);

// That clock moves in steps of a few milliseconds. After this, no file that has been written so far
// seems to have changed since file_time_now.
void await_later_file_time(void);

#endif
