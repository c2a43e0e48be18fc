// Inside this layer.
#ifndef HEADROOM_HUNT_PARTS_H
#define HEADROOM_HUNT_PARTS_H

#include "hunt/hunt.h"
#include "reshape/transforms.h"

// A valid input that edits start from: a test, perhaps at other sizes.
typedef struct Base {
  const Case *test;
  const char *source; // "the test 7.in"
  Structure input;
  const char *how; // that, with its new sizes
} Base;

// What the searches of one task share.
typedef struct Inputs {
  const Task *task;
  Cases tests; // the largest first
  bool has_validator;
  size_t skipped_validators; // with any, inputs stay within the sizes and values of the tests
  const char *path;          // of the one candidate at a time
  const char *answer;
  uint64_t *verdicts; // the validators', by digest
  LIST_OF(struct ParsedTest *) parsed_tests;
} Inputs;

// It adds a note if inputs cannot be reshaped, or only within the tests' ranges.
Inputs *open_inputs(const Task *task, Words *notes);

// A case like `model`, which may be NULL, whose input is the file `inputs->path`.
Case candidate_case(const Inputs *inputs, const Case *model);

// Without a validator, all that a generator makes is valid.
bool is_valid(Inputs *inputs, const Case *test, uint64_t digest);

// The most promising come first. NULL for one that this task lacks, and after the deadline.
enum { BASES = 12 };
const Base *base_at(Inputs *inputs, size_t index, double deadline);

// A test at its own size; or NULL.
const Base *base_of_test(Inputs *inputs, const Case *test, double deadline);

// Among those that have been read so far.
bool has_usable_test(const Inputs *inputs);

// "sizes 100,000 and 99,999": those that size or bound anything.
const char *describe_counts(const Structure *input, Numbers counts);

// How to make one input: with a generator, or from a base.
typedef struct CandidateInput {
  const char *shape; // or NULL
  uint32_t length;
  uint64_t seed;
  const Base *base;
  Numbers counts; // none for the base's own
  Edits edits;
} CandidateInput;

// Into `inputs->path`. False if the generator fails.
bool write_candidate(const Inputs *inputs, const CandidateInput *candidate);
const char *describe_candidate(const CandidateInput *candidate);

// The same with no count above `most`; or one without a base or a shape, if it is that small.
CandidateInput smaller_candidate(const Task *task, CandidateInput candidate, uint32_t most);

// The order in which one solution gets its candidates. Only a climb depends on measurements.
typedef struct Schedule Schedule;
Schedule *new_schedule(Inputs *inputs, const Program *program, uint64_t seed, double deadline);

// `worst` is where a climb goes on from; with no base, there is none. False if it has none this
// turn.
bool next_candidate(Schedule *schedule, const CandidateInput *worst, CandidateInput *next);
bool is_climbing(const Schedule *schedule);

// For when the worst input so far is close to the time limit.
void hasten_climb(Schedule *schedule);

typedef enum Answering {
  ANSWER_GIVEN,
  ANSWER_TOO_SLOW, // or too large, for the reference
  ANSWER_FAILED,
} Answering;

// Puts the reference's answer into the file `test->answer`. Without one, the test has no checker.
Answering ask_reference(const Task *task, Case *test);
Answering answer_by(const Task *task, const Program *program, Case *test, Rules rules);

// What goes wrong with one candidate does not end a hunt. True if anything did.
bool take_error(const Task *task);

// A copy with files of its own.
Case *keep_case(const Case *test, const char *name);

// One input that the solution has run on, in files of its own.
typedef struct Find {
  CandidateInput candidate;
  Subject *subject;
  CandidateInput start; // for a climb from it, once one has begun
} Find;

// New runs, until the verdict is settled. NULL if they show nothing of the program.
Subject *confirm_verdict(const Task *task, const Program *program, const Case *test);

// Writes it into the request's folder, in place of this result's earlier find.
void save_find(const Hunt *hunt, HuntResult *result);
void withdraw_find(HuntResult *result);

// Makes a wrong answer or a crash as small as it will go, and asks the other solutions about it.
void examine_failure(Inputs *inputs, HuntResult *result, CandidateInput candidate);

void search(Hunt *hunt, Inputs *inputs, HuntResult *result);

bool was_skipped(const HuntResult *result);
bool is_broken(const HuntResult *result);

// For the terminal and the page.
Table hunt_table(const Hunt *hunt);
const char *hunt_heading(const Hunt *hunt);
Words describe_result(const HuntResult *result);
const char *hunt_conclusion(const Hunt *hunt);

#endif
