// Tests on which a solution talks to an interactor, or is run more than once. Each run is a pass,
// and each pass is a case of its own. Any other test is its own only pass.
#ifndef HEADROOM_REFEREE_H
#define HEADROOM_REFEREE_H

#include "model/task.h"
#include "process/dialogue.h"

// It stands in for the checker of such a test. A failure of its own sets the error.
typedef struct Referee {
  uint32_t most_passes;
  uint32_t interactive_passes; // the first so many
  bool decides_alone;          // no checker compares a solution's output with an answer
  const Program *interactor;   // if that is not also the test's checker; or NULL
  const char *problem;         // for messages
  Interactor (*interactor_for)(const Case *pass);
  // `interactor` is NULL after a pass on files. `output` is left with what an answer is made of.
  Opinion (*rule)(const Case *pass, const Completion *interactor, const char *output, Error *error);
} Referee;

// "interactive", "multi-pass" or both.
const char *describe_referee(const Referee *referee);

// The last is for after any of them, and removes what the referee kept between them.
const Case *first_pass(const Case *test);
const Case *next_pass(const Case *pass, const char *input);
void end_passes(const Case *pass);

static inline bool is_interactive(const Case *pass) {
  return pass->pass > 0 && pass->pass <= pass->referee->interactive_passes;
}

// The command is from run_command, with an `output`. `transcript` may be NULL.
Dialogue run_pass(const Case *pass, const Command *command, RunLimits limits,
                  Transcript *transcript);

// By its referee or its checker, of a run that has not failed first.
Opinion rule_on_pass(const Case *pass, const Dialogue *dialogue, const char *output, Error *error);

// A clause on a solution that was stopped for that.
const char *describe_deadlock(Deadlock deadlock);

#endif
