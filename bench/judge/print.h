// What `judge` and `limit` print, for a person or as JSON.
#ifndef HEADROOM_JUDGE_PRINT_H
#define HEADROOM_JUDGE_PRINT_H

#include "judge/diagnosis.h"
#include "limit/separation.h"

typedef struct Findings {
  const Solution *solution;
  const Suite *suite;
  Rules rules;
  Judgement judgement;
  Diagnosis diagnosis;
  const char *saved_input; // the path of the failing input, or NULL
  const char *reproduce;   // the command that runs it on that input
} Findings;

// Without `each_case`, the generated small tests of a group share one row.
void print_findings(const Findings *findings, bool each_case);
void print_findings_json(const Findings *findings);

void print_separation(const Separation *separation);
void print_separation_json(const Separation *separation);

// "max random"
const char *test_name(const Test *test);

// Its time, after "more than" if the run was stopped.
const char *show_time_of(const Result *result);

// The start of what it printed, on one line.
const char *show_answer(const Trial *trial);

// How time and memory are counted, as a sentence.
const char *describe_instruments(Rules rules);

#endif
