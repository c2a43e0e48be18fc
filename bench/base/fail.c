#include "base/fail.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/cleanup.h"
#include "base/progress.h"

static void begin_message(void) {
  cleanup_if_interrupted(); // an interrupt explains whatever went wrong after it
  progress_clear();
  fflush(stdout);
  fputs("headroom: ", stderr);
}

void fail(ExitCode code, const char *pattern, ...) {
  begin_message();
  va_list arguments;
  va_start(arguments, pattern);
  vfprintf(stderr, pattern, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  exit((int)code);
}

void fail_errno(const char *pattern, ...) {
  const int cause = errno;
  begin_message();
  va_list arguments;
  va_start(arguments, pattern);
  vfprintf(stderr, pattern, arguments);
  va_end(arguments);
  fprintf(stderr, ": %s\n", strerror(cause));
  exit(EXIT_TROUBLE);
}
