// A verdict on somebody's program, and why it got it.
#ifndef HEADROOM_JUDGE_H
#define HEADROOM_JUDGE_H

#include "commands/explain/cost.h"

// What is asked.
typedef struct JudgeRequest {
  const Task *task;
  const Program *program;
  Rules rules;
  Cases tests;
  Words notes; // on the user's tests
  double shrink_seconds;
  bool answers_only;     // its rules are then loose, and no judge's
  const char *only_case; // the name of the one test to run, or NULL
  const char *answer;    // a file that answers the one input, or NULL
} JudgeRequest;

// The task's own tests, or these `inputs` in their place; and then the tests of each folder. A
// user's reach the program in the clean layout. One outside the statement is left out with a note,
// and it is an error if that leaves none.
void choose_tests(JudgeRequest *request, Words inputs, Words folders);

typedef struct Overrun {
  const Cell *model;       // a result over the limit, on a shape if there is one
  Growth growth;           // on that shape
  uint32_t largest_length; // that fits the limit, or 0
  Range capacity;          // where that length may lie
  Blame blame;
  Cells remedy; // the runs of the simplest of the task's programs that passes, if any does
} Overrun;

// All that is learned after the tests. Each part is zeroed where it does not apply.
typedef struct Diagnosis {
  const char *reads; // "standard input" or "the contest's file"
  const char *writes;
  Cells ladder;        // AC and BORDERLINE; the fastest first
  Overrun overrun;     // TLE and MLE
  const Cell *failure; // WA and RE, and a TLE or MLE on a small generated test
  bool minimal;        // no step makes it smaller
  Words hints;
  bool is_remembered; // as a whole, from one earlier call
} Diagnosis;

// Of a failing test that has a referee.
typedef struct Interaction {
  const char *path; // of its transcript; NULL if there is none
  bool is_cut;
  bool differs; // the run that gave it ended in another way
} Interaction;

typedef struct Judgement {
  JudgeRequest request;
  Verdict verdict;
  Cells results;       // of the tests that were run
  const Cell *culprit; // the shortest test with that verdict
  Diagnosis diagnosis;
  Interaction interaction;
  Words notes;
  const char *saved_interaction; // or NULL
  const char *saved_input; // the caller's: where the failing input is, and a command that runs it
  const char *reproduce;
} Judgement;

Judgement judge(JudgeRequest request);

// Without `each_case`, the generated small tests of a group share one row.
void print_judgement(const Judgement *judgement, bool each_case);
void print_judgement_json(const Judgement *judgement);

#endif
