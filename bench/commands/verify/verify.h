// Each of a task's own programs, beside the verdict that is expected of it.
#ifndef HEADROOM_VERIFY_H
#define HEADROOM_VERIFY_H

#include "measure/safe_limits.h"
#include "report/readiness.h"

// What the input validators say of the tests and the generated inputs.
typedef struct InputCheck {
  size_t checked;
  Words refused;   // for each input, a line with its name and the validator's words
  Words tolerated; // the same, for an input that a built-in solver takes beyond its statement
  Words accepted;  // the names of the invalid inputs that no validator refused
  Words unchecked; // a sentence on each validator that could not give an answer
} InputCheck;

// Of the inputs whose names match `only_tests`.
InputCheck check_inputs(const Task *task, const char *only_tests);

// Zeroed, it asks for everything.
typedef struct VerifyRequest {
  Cases given;            // tests to use in place of the task's own tests and shapes
  const char *filter;     // a part of the names of the solutions to run, or NULL
  const char *only_tests; // a pattern as in a shell, or NULL
  Shard shard;
  bool fills_table; // no solution stops early
  bool skips_validation;
} VerifyRequest;

// Those that were asked for, and any that the time limit is derived from.
Programs programs_to_build(const Task *task, const VerifyRequest *request);

// If not, the task need not be prepared.
bool has_something_to_run(const Task *task, const VerifyRequest *request);

// Only one shard does. A judge's inputs are not a library's to check.
bool validates_inputs(const Task *task, const VerifyRequest *request);

typedef struct Verification {
  const Task *task;
  const Task *kernels; // the task of those among its programs that are kernels; or NULL
  VerifyRequest request;
  SuiteResults suites;
  InputCheck inputs;
  bool has_chosen_solution; // in any shard
  bool has_chosen_test;
} Verification;

typedef LIST_OF(Verification) Verifications;

// Of a task that is prepared.
Verification verify(Task *task, VerifyRequest request);
// For a problem that has both.
void add_kernels(Verification *solutions, const Verification *kernels);

// It is not as expected, but only because it is BORDERLINE.
bool is_too_close(const SuiteResult *suite);

// It did not run, though it is no fault of its own.
bool is_skipped(const SuiteResult *suite);

// It broke no rule that was applied; but its package has one that was not, it was skipped though a
// verdict is expected of it, or that verdict may come from a test that was left out.
bool is_unconfirmed(const SuiteResult *suite);
ExitCode verification_code(const Verification *verification);

void print_verifications(Verifications all);

json_t *verifications_json(Verifications all);

// The tables of requests that fill them, as a page. `contest` may be empty.
void claim_table_page(const char *folder);
void write_table_page(Verifications all, Readinesses contest, Output *output);

// In one table, followed by the errors of the problems that are not in it.
void print_verifications_together(Verifications all, Words errors);

#endif
