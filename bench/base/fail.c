#include "base/fail.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static volatile sig_atomic_t interrupt;
static int fatal_signal;

// On a terminal it takes the place of the line of progress.
static void begin_message(void) {
  fflush(stdout);
  fputs(isatty(STDERR_FILENO) ? "\r\033[Kheadroom: " : "headroom: ", stderr);
}

static void note_interrupt(int number) { interrupt = number; }

static void die_of_signal(void) {
  if (fatal_signal != 0) {
    signal(fatal_signal, SIG_DFL);
    raise(fatal_signal);
  }
}

void defer_interrupts(void) {
  atexit(die_of_signal);
  // Without SA_RESTART, so that a wait returns at once. SIGHUP stays ignored under nohup.
  const struct sigaction action = {.sa_handler = note_interrupt};
  for (const int *number = (const int[]){SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, 0};
       *number != 0; number++) {
    struct sigaction before;
    sigaction(*number, &action, &before);
    if (*number == SIGHUP && before.sa_handler == SIG_IGN) {
      signal(SIGHUP, SIG_IGN);
    }
  }
}

void exit_if_interrupted(void) {
  fatal_signal = interrupt;
  if (fatal_signal == 0) {
    return;
  }
  if (fatal_signal != SIGPIPE) {
    begin_message();
    fputs("interrupted; earlier results are unchanged\n", stderr);
  }
  exit(EXIT_TROUBLE);
}

void fail(ExitCode code, const char *pattern, ...) {
  exit_if_interrupted(); // an interrupt explains whatever went wrong after it
  begin_message();
  va_list arguments;
  va_start(arguments, pattern);
  vfprintf(stderr, pattern, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  exit((int)code);
}
