// What the files of `hunt` share.
#ifndef HEADROOM_HUNT_PARTS_H
#define HEADROOM_HUNT_PARTS_H

#include "commands/hunt/answers.h"
#include "commands/hunt/groups.h"
#include "commands/hunt/hunt.h"
#include "model/structure/transforms.h"

// A valid input that edits start from: a test, perhaps at other sizes.
typedef struct Base {
  const Case *test;
  const char *source; // "the test 7.in"
  Structure input;
  const char *how; // that, with its new sizes
} Base;

// Of the inputs that generators give.
typedef enum Variety {
  VARIETY_UNKNOWN,
  VARIETY_NONE,    // most seeds give an input that another gave
  VARIETY_BY_SIZE, // the input is N, and nothing else
  VARIETY_BY_SEED,
} Variety;

// What the searches of one task share, or those in one of its groups.
typedef struct Inputs {
  const Task *task;
  Cases tests; // the largest first
  HuntGroups groups;
  const HuntGroup *widest; // of those, or NULL
  bool has_validator;
  size_t skipped_validators; // with any, inputs stay within the sizes and values of the tests
  const char *path;          // of the one candidate at a time
  const char *answer;
  uint64_t *verdicts; // the validators', by digest
  LIST_OF(struct ParsedTest *) parsed_tests;
  Panel *panel;
  Variety variety;
} Inputs;

// It adds a note if inputs cannot be reshaped, or only within the tests' ranges.
Inputs *open_inputs(const Task *task, Words *notes);

// The same for a task that has only this group's tests, and no generators.
Inputs *inputs_in_group(const Inputs *whole, HuntGroup *group);

// A case like `model`, which may be NULL, whose input is the file `inputs->path`. Where there are
// groups, it is in one, and has that one's validator arguments.
Case candidate_case(const Inputs *inputs, const Case *model);

// Without a validator, all that a generator makes is valid.
bool is_valid(Inputs *inputs, const Case *test, uint64_t digest);

// Whether that would answer from memory.
bool was_validated(const Inputs *inputs, const Case *test, uint64_t digest);

// The most promising come first. NULL for one that this task lacks, and after the deadline.
enum { BASES = 13 };
const Base *base_at(Inputs *inputs, size_t index, double deadline);

// A test at its own size; or NULL.
const Base *base_of_test(Inputs *inputs, const Case *test, double deadline);

// Among those that have been read so far.
bool has_usable_test(const Inputs *inputs);

// "the test 7.in", or "the shape random".
const char *describe_test(const Case *test);

// "sizes 100,000 and 99,999": those that size or bound anything.
const char *describe_counts(const Structure *input, Numbers counts);

// ", as 1,000 test cases"; or "" for a single one.
const char *describe_cases(const Structure *input);

// How to make one input: with a generator, from a base, from a test, or as it is written.
typedef struct CandidateInput {
  const char *shape; // or NULL
  uint32_t length;
  uint64_t seed;
  const Base *base;
  Numbers counts; // none for the base's own
  Edits edits;
  const char *text;     // or NULL
  const Case *borrowed; // a test of another group, or NULL
} CandidateInput;

// Into `inputs->path`. False if the generator fails.
bool write_candidate(const Inputs *inputs, const CandidateInput *candidate);
const char *describe_candidate(const CandidateInput *candidate);

// The same with no count above `most`; or one without a base or a shape, if it is that small.
CandidateInput smaller_candidate(const Task *task, CandidateInput candidate, uint32_t most);

// The order in which one solution gets its candidates. Only a climb, and how many cheap ones
// come between the turns, depend on measurements.
typedef struct Schedule Schedule;
Schedule *new_schedule(Inputs *inputs, const Program *program, uint64_t seed, double deadline);

// `worst` is where a climb goes on from; with no base, there is none. False if it has none this
// turn.
bool next_candidate(Schedule *schedule, const CandidateInput *worst, CandidateInput *next);

// A small or extreme one, beside the turns. False if there is none, or if they are to wait.
bool next_cheap_candidate(Schedule *schedule, CandidateInput *next);

// The edits of the first base that have yet to get their turn, in their order.
bool next_candidate_ahead(Schedule *schedule, CandidateInput *next);

bool is_climbing(const Schedule *schedule);

// For when the worst input so far is close to the time limit.
void hasten_climb(Schedule *schedule);

// A copy with files of its own.
Case *keep_case(const Case *test, const char *name);

// One input that the solution has run on, in files of its own.
typedef struct Find {
  CandidateInput candidate;
  Cell *cell;
  CandidateInput start; // for a climb from it, once one has begun
} Find;

static const Expectation MUST_PASS = {.name = "AC", .permitted = SOME_AC};

// New runs, until the verdict is settled. NULL if they show nothing of the program.
Cell *confirm_verdict(const Task *task, const Program *program, const Case *test);

// Into the request's folder: under the program's name, or in place of the `earlier` path. NULL if
// it cannot. The second puts an answer beside that.
const char *save_input(Hunt *hunt, const Case *test, const Program *program, const char *earlier);
void save_answer(Hunt *hunt, const char *answer, const char *input);

// The worst input, in place of this result's earlier find. It gets its answer when the search ends.
void save_find(Hunt *hunt, HuntResult *result);
void answer_find(Hunt *hunt, Inputs *inputs, HuntResult *result);
void withdraw_find(HuntResult *result);

// What a smaller input must still show.
typedef struct HuntFault {
  Inputs *inputs;
  const Program *program;
  const Witness *rival; // who gives the answer; or NULL if none is needed
  Status status;
  bool fails_checker; // in place of a status
} HuntFault;

// Gives `test` if it finds nothing smaller. `candidate` made that, or is NULL.
const Case *shrink_fault(HuntFault fault, const Case *test, const CandidateInput *candidate);
void shrink_crash(Inputs *inputs, HuntResult *result, const CandidateInput *candidate);

// If solutions disagree on it, the input is shrunk and saved, and the results are brought up to
// date. False if they all agree. `candidate` is NULL for a test.
bool settle_dispute(Hunt *hunt, Inputs *inputs, const Program *hunted, const Case *test,
                    const CandidateInput *candidate);
bool settle_poll(Hunt *hunt, Inputs *inputs, Poll *poll, const Program *hunted,
                 const CandidateInput *candidate);
void apply_disputes(const Hunt *hunt, HuntResult *result);

// One in which nobody can be sure who is right.
bool has_open_dispute(const Hunt *hunt);

// Its program's name, with its group if it has one.
static inline const char *result_title(const HuntResult *result) {
  const char *const name = result->program->name;
  return result->group != NULL ? format("%s in %s", name, describe_group(result->group)) : name;
}

void search(Hunt *hunt, Inputs *inputs, HuntResult *result);

// False, with no result, if the program is to be hunted on the whole problem instead.
bool hunt_in_groups(Hunt *hunt, Inputs *inputs, const Program *program);

enum { TINY_BYTES = 16, MOST_TINY_INPUTS = 64 };

// The valid inputs so far, while they are all tiny and few.
typedef struct TinyInputs {
  char texts[MOST_TINY_INPUTS][TINY_BYTES + 1];
  size_t count;
  bool overflowed;
} TinyInputs;

void remember_tiny_input(TinyInputs *tiny, const char *path);
Words neighbours_of(const char *text);

// What a search came to, beside the counts of its result.
typedef struct Coverage {
  size_t reshaped;     // valid inputs that were made from the tests
  size_t unsettled;    // on which the reference failed, or a disagreement did not repeat
  uint64_t idle_turns; // since the last new input
  TinyInputs tiny;
  bool has_tried_neighbours; // all of them, of each of those
  bool lacked_time;          // for that
} Coverage;

// Whether it has run dry in a way that suggests that there are only a few valid inputs.
bool may_be_exhausted(const Inputs *inputs, const HuntResult *result, const Coverage *coverage);

// A solution cannot be said to hold on fewer valid ones.
enum { ENOUGH_INPUTS = 20 };

// Sets the doubts of a result that nothing broke.
void weigh_grounds(Hunt *hunt, Inputs *inputs, HuntResult *result, const Coverage *coverage);

typedef enum HuntOutcome {
  HUNT_HELD,
  HUNT_BROKEN,
  HUNT_DISPUTED, // it or another is wrong
  HUNT_UNDECIDED,
  HUNT_NOT_RUN, // it does not build, or cannot run here
} HuntOutcome;

HuntOutcome hunt_outcome(const HuntResult *result);

// It passes the tests of its group, and fails on an input that is valid there.
bool shows_weak_tests(const HuntResult *result);

// Its vote in the dispute that is its find; or NULL.
const Vote *losing_vote(const HuntResult *result);

// The poll on its find, if accepted solutions fail there in several ways; or NULL. That is likelier
// to be one gap in the validator than several faults.
const Poll *poll_against_validator(const HuntResult *result);

#define LOADER_NAME "the reference"

// Those whose answers agree with this vote's.
Words names_in_camp(const Poll *poll, const Vote *vote);

// For the terminal and the page.
Table hunt_table(const Hunt *hunt);
const char *hunt_heading(const Hunt *hunt);
uint64_t peak_kib_of(const HuntResult *result);
// That its worst input is valid in; or NULL.
const Subtask *group_of_input(const HuntResult *result);
Words describe_result(const HuntResult *result);
Words hunt_notes(const Hunt *hunt);
Words describe_weak_groups(const Hunt *hunt);
const char *hunt_conclusion(const Hunt *hunt);

#endif
