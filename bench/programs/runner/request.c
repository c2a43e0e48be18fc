// A request to the kernel runner, and its reply.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "programs/runner/runner.h"

static int reply_fd = STDOUT_FILENO;

void runner_refuse(const char *name, const char *reason) {
  fprintf(stderr, "kernel runner: %s: %s\n", name, reason);
  exit(2);
}

uint64_t runner_number(const char *text) {
  if (text == NULL || *text == '\0' || text[strspn(text, "0123456789")] != '\0') {
    runner_refuse(text != NULL ? text : "a missing argument", "not a whole number");
  }
  return strtoull(text, NULL, 10);
}

char *const *runner_read_option(Request *request, char *const *words) {
  const char *const option = *words != NULL ? *words : "";
  if (strcmp(option, "--idle-child") == 0) {
    request->idle_child = true;
    return words + 1;
  }
  if (strcmp(option, "--spin") == 0) {
    request->spins = runner_number(words[1]);
    return words + 2;
  }
  if (strcmp(option, "--stall") == 0) {
    request->stall_percent = runner_number(words[1]);
    return words + 2;
  }
  return words;
}

void runner_read_work(Request *request, char *const *words) {
  if (words[0] == NULL || words[1] == NULL) {
    runner_refuse("usage", "expected PASSES FILE...");
  }
  request->passes = runner_number(words[0]);
  request->paths = words + 1;
  while (request->paths[request->file_count] != NULL) {
    request->file_count++;
  }
}

static int open_nowhere(void) {
  FILE *const nowhere = fopen("/dev/null", "w");
  if (nowhere == NULL) {
    runner_refuse("/dev/null", "cannot write to it");
  }
  return fileno(nowhere);
}

void runner_silence_output(void) {
  reply_fd = dup(STDOUT_FILENO);
  dup2(open_nowhere(), STDOUT_FILENO);
}

void runner_silence_reply(void) { reply_fd = open_nowhere(); }

// Not buffered, so that after a crash the answers show which input it was on.
void runner_reply(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  vdprintf(reply_fd, pattern, arguments);
  va_end(arguments);
}

void runner_fault(const char *kind, const char *text) {
  runner_reply("fault %s %s\n", kind, text);
  _exit(1);
}
