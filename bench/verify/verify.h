// Each of a task's own programs, beside the verdict that is expected of it.
#ifndef HEADROOM_VERIFY_H
#define HEADROOM_VERIFY_H

#include "measure/safe_limits.h"

// What the input validators say of the tests and the generated inputs.
typedef struct InputCheck {
  size_t checked;
  Words refused;   // for each input, a line with its name and the validator's words
  Words tolerated; // the same, for an input that a built-in solver takes beyond its statement
  Words accepted;  // the names of the invalid inputs that no validator refused
  Words unchecked; // a sentence on each validator that could not give an answer
} InputCheck;

InputCheck check_inputs(const Task *task);

typedef struct Verification {
  const Task *task;
  SuiteResults suites;
  InputCheck inputs;
} Verification;

typedef LIST_OF(Verification) Verifications;

// Of a task that is prepared: on its own tests and shapes or, if there are any, on `given` alone.
Verification verify(Task *task, Cases given);

// It is not as expected, but only because it is BORDERLINE.
bool is_too_close(const SuiteResult *suite);

// It did not run, though it is no fault of its own.
bool is_skipped(const SuiteResult *suite);

// It broke no rule that was applied; but its package has one that was not, or it was skipped though
// a verdict is expected of it.
bool is_unconfirmed(const SuiteResult *suite);
ExitCode verification_code(const Verification *verification);

// Each gives nothing, or NAN, for a task without subtasks. `prefix` goes before a solution's name.
double total_score(const Task *task, const SuiteResult *suite);
void print_subtasks(const Verification *verification, const char *prefix);
json_t *subtasks_json(const Task *task, const SuiteResult *suite);

void print_verifications(Verifications all);
json_t *verifications_json(Verifications all);

// In one table, followed by the errors of the problems that are not in it.
void print_verifications_together(Verifications all, Words errors);

#endif
