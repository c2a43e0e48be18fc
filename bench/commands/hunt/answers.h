// Whether an answer is right. No solution is trusted alone. Each is compared
// with the others, and where they differ, all are asked.
#ifndef HEADROOM_HUNT_ANSWERS_H
#define HEADROOM_HUNT_ANSWERS_H

#include "measure/suite.h"

// One who can say what the answer is.
typedef struct Witness {
  const Program *program; // NULL for the task's loader, which is never wrong
  double seconds;         // that it has taken
  bool was_asked;         // about the current input
  bool is_vetted;
  bool is_discredited; // it failed a test, or lost a dispute
} Witness;

typedef struct SharedAnswers {
  const char *folder;
  uint64_t bytes;
} SharedAnswers;

// For an input that may be invalid: no witness runs long, and none is asked after one has failed.
typedef struct Haste {
  double most_ms; // or 0 for a valid input
  bool was_cut_short;
} Haste;

typedef struct Panel {
  const Task *task;
  Cases tests; // the largest first
  LIST_OF(Witness) witnesses;
  Checker *checker;
  bool checker_stands_alone; // it needs no answer to judge an output
  bool takes_outputs;        // the checker takes a solution's output as an answer
  const char *own_output;    // files for the current input
  const char *other_output;
  double search_started;
  double search_seconds;
  double spent_seconds; // of those, on opinions that it could have done without
  Haste haste;
  SharedAnswers *shared; // NULL if no other search could use them
  uint64_t question;     // by which they know the current input
} Panel;

SharedAnswers *new_shared_answers(void);
uint64_t question_of(const Case *test);

// Of the current input. The first keeps a copy while there is room; the second gives that, or NULL.
void share_answer(const Panel *panel, const Witness *witness, const char *output);
const char *shared_answer(const Panel *panel, const Witness *witness);

Programs programs_meant_to_pass(const Task *task);

Panel *open_panel(const Task *task, Cases tests);

// The same solution, perhaps under two names. Either may be NULL, for the loader.
bool is_twin(const Program *first, const Program *second);

// NULL for a program that is none.
Witness *witness_for(const Panel *panel, const Program *program);
bool is_discredited(const Panel *panel, const Program *program);
void discredit(const Panel *panel, const Program *program);

// The best one to compare this program with; or NULL if there is nobody.
Witness *rival_of(const Panel *panel, const Program *program);

// Before the search of a program that has passed the tests.
void begin_comparing(Panel *panel, const Program *program, double seconds);

// As at a judge, within the limits of that program, which may be NULL, on that test.
static inline Rules rules_on(const Task *task, const Program *program, const Case *test) {
  return rules_within(task, judge_rules(task->outline.limits, 1), own_limits(task, program, test));
}

// What goes wrong with one candidate does not end a hunt. True if anything did.
bool take_error(const Task *task);

typedef enum Answering {
  ANSWER_GIVEN,
  ANSWER_LACKING, // it was too slow or too large, or nobody was asked
  ANSWER_FAILED,
} Answering;

// Puts its answer into the file `test->answer`.
Answering answer_by(const Task *task, const Program *program, Case *test, Rules rules);

// Puts another's answer into `test->answer`, for a run of `program`. Without one, the test loses
// its checker. It is ANSWER_FAILED if the reference fails and nobody else answers.
Answering first_opinion(Panel *panel, const Program *program, Case *test);

typedef enum AnswerCheck { ANSWER_UNCHECKED, ANSWER_CONFIRMED, ANSWER_CONTRADICTED } AnswerCheck;

// Right after that run. It asks further witnesses while there is time for them.
AnswerCheck check_answer(Panel *panel, const Cell *run);

typedef struct CheckerReply {
  bool accepts;
  bool failed;
  const char *message; // NULL if it accepts
} CheckerReply;

CheckerReply ask_checker(const Panel *panel, const Case *test, const char *output,
                         const char *answer);

// Each passes with the other as the answer.
bool outputs_agree(const Panel *panel, const Case *test, const char *first, const char *second);

typedef enum Fate {
  FATE_OPEN, // nothing says whether it is right
  FATE_LEADING,
  FATE_OUTVOTED,
  FATE_REFUSED,  // by the checker, whatever the others say
  FATE_UNJUDGED, // the checker fails on it
} Fate;

typedef struct Vote {
  const Program *program;  // as a witness's
  const Cell *run;         // NULL for the loader
  const char *output;      // a file
  const struct Vote *camp; // the first vote that it agrees with, which may be itself
  bool is_witness;
  Fate fate;
  const struct Vote *rival; // with whose answer it gets the complaint; or NULL
  const char *complaint;
} Vote;

// What all the witnesses answer on one input.
typedef struct Poll {
  const Case *test; // its name says how it was made
  LIST_OF(Vote) votes;
  LIST_OF(const Cell *) failures; // the runs of witnesses that crashed or broke a limit
  const Vote *leader;             // with the likeliest answer, or NULL
  bool is_sure;                   // that answer is beyond reasonable doubt
  const char *saved;              // the input's path, once a dispute over it is saved
} Poll;

// `hunted` answers too, unless it is NULL. `excused` is not asked; it may be NULL.
Poll *hold_poll(Panel *panel, const Case *test, const Program *hunted, const Program *excused);

// For a run on its input. It counts only if a witness made it.
void add_failure(const Panel *panel, Poll *poll, const Cell *run);

// Each verdict of its failures is one way, and so is each wrong answer of a witness.
size_t count_ways_to_fail(const Poll *poll);

// NULL if it gave no answer.
const Vote *vote_of(const Poll *poll, const Program *program);

#endif
