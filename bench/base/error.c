#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

enum { ROOM_FOR_CAUSE = 256 };

__attribute__((format(printf, 2, 0))) static void keep_first(Error *error, const char *pattern,
                                                             va_list arguments, const char *cause) {
  if (!has_error(error)) {
    char text[sizeof error->message];
    vsnprintf(text, sizeof text, pattern, arguments);
    snprintf(error->message, sizeof error->message, "%s%s",
             shorten(text, sizeof text - ROOM_FOR_CAUSE), cause);
  }
}

void *set_error(Error *error, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  keep_first(error, pattern, arguments, "");
  va_end(arguments);
  return NULL;
}

void *set_errno_error(Error *error, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  keep_first(error, pattern, arguments, format(": %s", strerror(errno)));
  va_end(arguments);
  return NULL;
}

void *lookup_named(Named things, const char *kind, const char *name, Error *error) {
  void *const found = find_named(things, name);
  return found != NULL ? found
                       : set_error(error, "unknown %s '%s'; choose from %s", kind, name,
                                   join(names_of(things), ", "));
}

void *require_named(Named things, const char *kind, const char *name) {
  Error error = {0};
  void *const found = lookup_named(things, kind, name, &error);
  exit_on_error(&error);
  return found;
}

size_t require_index(Named things, const char *kind, const char *name) {
  return (size_t)((const char *)require_named(things, kind, name) - (const char *)things.items) /
         things.size;
}

bool check_readable(const char *path, Error *error) {
  return access(path, R_OK) == 0 || set_errno_error(error, "cannot open %s", path);
}

void exit_on_error(const Error *error) {
  if (has_error(error)) {
    fail(EXIT_TROUBLE, "%s", error->message);
  }
}
