// A search for valid inputs on which a solution is slower, larger or wrong.
#ifndef HEADROOM_HUNT_H
#define HEADROOM_HUNT_H

#include "measure/suite.h"

typedef struct HuntRequest {
  Task *task;
  Programs programs;
  bool are_named; // by the user
  double seconds; // for each of them
  uint64_t seed;
  double min_ratio;   // from which an input within the limits is a find; or 0 for the usual rule
  const char *folder; // for the finds
} HuntRequest;

// It is kept up to date, so that it can be shown after an interrupt.
typedef struct HuntResult {
  const Program *program;
  const Subtask *group;       // the one that it was hunted in, or NULL for the whole problem
  Cases failed_elsewhere;     // the tests that it fails in other groups, the smallest first
  const char *why_unsearched; // a sentence, if the validator does not know its group; or NULL
  double seconds;             // that its search may take
  SuiteResult on_tests;
  const Cell *slowest_test; // NULL if it did not pass its tests
  Verdict verdict;          // on the find, or else on the tests
  const Cell *worst;        // on the worst input that was confirmed, or NULL
  const char *how;          // that input was made
  Estimate ratio;           // of its time to the slowest test's; 0 unless they ran in turn
  const char *saved;        // its path, if it is bad enough to be a find
  Words answerers;          // who agree on the answer that is saved beside it; or none
  bool answer_in_doubt;
  const struct Poll *dispute;   // that is its find, since its answer did not lead there; or NULL
  const struct Poll *challenge; // where its answer led, but is not sure; or NULL
  const struct Poll *opinions;  // of the others on its find, if that is no dispute; or NULL
  Words doubts;                 // sentences on why it cannot be said to hold
  size_t valid;                 // inputs that it ran on, and that are known to be valid
  size_t unvalidated; // and those that showed nothing, so that the validator was not asked
  size_t refused;
  size_t checked;   // valid inputs on which its answer was confirmed
  size_t unchecked; // and those on which nothing could judge it
  bool exhausted;   // there seem to be no other valid inputs
  bool finished;
} HuntResult;

static inline size_t inputs_tried(const HuntResult *result) {
  return result->valid + result->unvalidated;
}

typedef struct Hunt {
  HuntRequest request;
  LIST_OF(HuntResult *) results;
  LIST_OF(const struct Poll *) disputes;
  Words notes;
  Words passing_no_group; // and so without a result
  bool cannot_save;
} Hunt;

// Those that are expected to pass; and where there are groups, any that may pass one.
Programs programs_to_hunt(const Task *task);

// The task is prepared, and has its time limit.
void run_hunt(Hunt *hunt);

ExitCode hunt_code(const Hunt *hunt);

void print_hunt(const Hunt *hunt);
json_t *hunt_json(const Hunt *hunt);
void claim_hunt_page(const char *folder);
void write_hunt_page(const Hunt *hunt, Output *output);

#endif
