// Exit codes, and stopping with a message. Scratch files and children are cleaned up on the way
// out.
#ifndef HEADROOM_FAIL_H
#define HEADROOM_FAIL_H

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

typedef enum ExitCode {
  EXIT_FINE = 0,
  EXIT_CHECK_FAILED = 1,
  EXIT_TROUBLE = 2, // bad usage, input or set-up
  EXIT_TOO_CLOSE = 3,
} ExitCode;

PRINTF_LIKE(2) _Noreturn void fail(ExitCode code, const char *pattern, ...);

// Exits with EXIT_TROUBLE, adding what errno says.
PRINTF_LIKE(1) _Noreturn void fail_errno(const char *pattern, ...);

#endif
