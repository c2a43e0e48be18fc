// The parts of a verification, and of what is printed about it.
#ifndef HEADROOM_VERIFY_PARTS_H
#define HEADROOM_VERIFY_PARTS_H

#include "commands/verify/verify.h"
#include "measure/describe.h"
#include "measure/grid.h"

const char *verdict_word(const SuiteResult *suite);
bool has_time(const SuiteResult *suite);
size_t count_reused(const SuiteResult *suite);

// What became of it, as a clause.
const char *explain_suite(const SuiteResult *suite);

// "is WA, expected AC".
const char *describe_surprise(const SuiteResult *suite);

const Task *task_of(const Verification *verification, const SuiteResult *suite);
size_t most_tests(const Verification *verification);
Words verification_notes(const Verification *verification);

// Each gives nothing, or NAN, for a task without subtasks. `prefix` goes before a solution's name.
double total_score(const Task *task, const SuiteResult *suite);
void print_subtasks(const Verification *verification, const char *prefix);
json_t *subtasks_json(const Task *task, const SuiteResult *suite);

// For a request that fills the table.
void print_run_table(const Verification *verification);
json_t *coverage_json(const Verification *verification);
json_t *results_json(const SuiteResult *suite);

// The first prints nothing unless an implementation has several programs.
void print_answers(Verifications all);
json_t *answers_json(Verifications all);

#endif
