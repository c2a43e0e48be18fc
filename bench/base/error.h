// An error as a value. Like a stream's error flag it stays set, and it keeps its first cause. So
// code may go on after one with empty values, and its caller checks once, before it uses a result.
#ifndef HEADROOM_ERROR_H
#define HEADROOM_ERROR_H

#include "base/words.h"

// Empty when zeroed. It owns no memory, so it outlasts any arena.
typedef struct Error {
  char message[8192];
} Error;

static inline bool has_error(const Error *error) { return *error->message != '\0'; }

// Both give NULL, so that a function can return that. The second adds what errno says.
PRINTF_LIKE(2) void *set_error(Error *error, const char *pattern, ...);
PRINTF_LIKE(2) void *set_errno_error(Error *error, const char *pattern, ...);

// The same message, for trouble with the machine: it exits with EXIT_TROUBLE.
#define fail_errno(...)                        \
  do {                                         \
    Error trouble = {0};                       \
    set_errno_error(&trouble, __VA_ARGS__);    \
    fail(EXIT_TROUBLE, "%s", trouble.message); \
  } while (0)

// As find_named, but an unknown name is an error that lists the valid ones.
void *lookup_named(Named things, const char *kind, const char *name, Error *error);

// For a file or a folder of the user's, before the functions of base/files.h get it.
bool check_readable(const char *path, Error *error);

// For commands: exits with EXIT_TROUBLE and the message, if there is one.
void exit_on_error(const Error *error);

#endif
