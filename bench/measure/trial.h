// One run of a solution on one input, in a scratch folder of its own, and the verdict on it.
#ifndef HEADROOM_TRIAL_H
#define HEADROOM_TRIAL_H

#include "measure/verdict.h"
#include "problem/cases.h"
#include "problem/solution.h"
#include "process/runner.h"

enum { OUTPUT_LIMIT_KIB = 16384 };

// Every time in these modules is the judge's: what was measured here, times `slowdown`.
typedef struct Rules {
  Limits limits;
  double slowdown;
  double stop_ms; // where a run is cut short
  uint64_t stack_kib;
  bool files_only; // leaves standard input empty
} Rules;

typedef struct Trial {
  Verdict verdict;
  Run run; // its `out` is the answer, wherever that was written
  double cpu_ms;
  const char *answer_file; // NULL if it answered on standard output
  Words other_files;       // that it left in its folder
  bool flooded;
} Trial;

Rules rules_of(Limits limits, double slowdown);

// The input is offered both on standard input and under each of the contest's names. The answer is
// taken from the contest's output file if the program made one, and else from standard output.
Trial trial_run(const Solution *solution, const Case *test, Rules rules);

// Whether it ran to its end with the right answer, within the limits or not.
bool trial_answered(const Trial *trial, const Case *test);

// Whether it was stopped while sleeping or blocked, not while computing.
bool trial_stalled(const Trial *trial, Rules rules);

#endif
