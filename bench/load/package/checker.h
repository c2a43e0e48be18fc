// The steps of asking a checker, which referees.c takes too.
#ifndef HEADROOM_CHECKER_H
#define HEADROOM_CHECKER_H

#include "load/package/contents.h"

enum { ICPC_ACCEPTED = 42, ICPC_WRONG = 43, TESTLIB_POINTS = 7 };

#define NEXT_PASS_FILE "nextpass.in"

// One run of one of its programs.
typedef struct CheckerRun {
  const CustomChecker *custom;
  const Program *program;
  const Case *test;
  const char *folder; // for its copies of the test, and its feedback
} CheckerRun;

// It runs there.
const char *feedback_folder(const char *folder);

// An interactor gets NULL for the `output`. By testlib's convention, it may then write the second.
Command checker_command(CheckerRun run, const char *output);
const char *file_to_write(CheckerRun run);
Completion run_checker(CheckerRun run, const char *output);
// From how it ended. An ending that its convention does not have is an error.
Opinion opinion_of(CheckerRun run, Completion completion, Error *error);

#endif
