// Exit codes, and ending early with a message or on Ctrl-C. Both clean up, through exit. Under
// commands/, this is only for trouble with the machine or with headroom itself: see base/error.h.
#ifndef HEADROOM_FAIL_H
#define HEADROOM_FAIL_H

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

typedef enum ExitCode {
  EXIT_FINE = 0,
  EXIT_CHECK_FAILED = 1,
  EXIT_TROUBLE = 2, // bad usage, input or set-up
  EXIT_TOO_CLOSE = 3,
} ExitCode;

// Trouble is worse than a failure, and that than a close call.
static inline ExitCode worse_code(ExitCode first, ExitCode second) {
  return first == EXIT_TROUBLE || second == EXIT_FINE ||
                 (first == EXIT_CHECK_FAILED && second != EXIT_TROUBLE)
             ? first
             : second;
}

PRINTF_LIKE(2) _Noreturn void fail(ExitCode code, const char *pattern, ...);

// From now on Ctrl-C only sets a flag. Exit handlers that are added later run before it kills.
void defer_interrupts(void);

// Acts on that flag. Waiting for a child and reporting progress both call it.
void exit_if_interrupted(void);

#endif
